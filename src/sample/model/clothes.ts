import { Vector3 } from 'three';
import { ramp } from '../curve';
import { ellipsoid, joinSolids, loft, rod, type Solid, union } from './fields';
import { mirrorVertex, type PaintedMesh, pair } from './mesh';
import { sculpt } from './sculpt';
import { chain, mixWeights } from './skin';
import { band, cord } from './tubes';

const OUT = new Vector3(1, 0, 0);
const DOWN = new Vector3(0, -1, 0);

const trunkSkin = chain('hips', ['spine', 0.06], ['chest', 0.07], ['upperChest', 0.07]);
const legSkin = chain('hips', ['leftUpperLeg', 0.085, DOWN], ['leftLowerLeg', 0.055]);
const armSkin = chain(
  'upperChest',
  ['leftShoulder', 0.06, OUT],
  ['leftUpperArm', 0.05],
  ['leftLowerArm', 0.04],
);

/** A hooded top and trousers. */
export function clothes(): PaintedMesh[] {
  return [top(), hood(), ...pair(drawstring()), trousers(), ...ribbing()];
}

/** Mirrors the left half of a garment. Skin weights blend across the middle. */
function symmetric({ field, skin }: Solid): Solid {
  const flip = (point: Vector3): Vector3 => new Vector3(-point.x, point.y, point.z);
  return {
    field: (x, y, z) => field(Math.sqrt(x * x + 1e-5), y, z),
    skin(point) {
      const twin = mirrorVertex({ position: point, normal: OUT, weights: skin(flip(point)) });
      return mixWeights(twin.weights, skin(point), ramp(point.x, -0.02, 0.02));
    },
  };
}

function top(): PaintedMesh {
  const trunk = loft('y', 0.02, [
    [0.945, 0.134, 0.101, 0, 0.001],
    [0.975, 0.137, 0.105, 0, 0.003],
    [1.08, 0.116, 0.091, 0, 0.006],
    [1.18, 0.122, 0.1, 0, 0.008],
    [1.26, 0.122, 0.08, 0, -0.004],
    [1.305, 0.105, 0.06, 0, -0.011],
    [1.33, 0.05, 0.04, 0, -0.013],
  ]);
  const sleeve = loft('x', 0.02, [
    [0.06, 0.036, 0.04, 1.275, -0.01],
    [0.15, 0.045, 0.048, 1.272, -0.01],
    [0.27, 0.042, 0.044, 1.274, -0.01],
    [0.38, 0.039, 0.04, 1.275, -0.01],
    [0.51, 0.043, 0.044, 1.274, -0.01],
    [0.563, 0.033, 0.036, 1.275, -0.01],
  ]);
  const half = joinSolids(
    { field: trunk, skin: trunkSkin },
    { field: sleeve, skin: armSkin },
    0.02,
    0.04,
  );
  return sculpt('top', symmetric(half), {
    from: [-0.588, 0.92, -0.12],
    to: [0.588, 1.36, 0.13],
    cell: 0.008,
    triangles: 3000,
  });
}

function trousers(): PaintedMesh {
  const seat = ellipsoid([0, 0.885, -0.012], [0.122, 0.098, 0.086]);
  const leg = loft('y', 0.015, [
    [0.15, 0.038, 0.041, 0.076, -0.008],
    [0.2, 0.045, 0.049, 0.076, -0.008],
    [0.36, 0.05, 0.056, 0.076, -0.008],
    [0.475, 0.049, 0.053, 0.076, 0.005],
    [0.62, 0.059, 0.067, 0.076, 0.005],
    [0.78, 0.071, 0.08, 0.073, 0],
    [0.87, 0.078, 0.084, 0.056, -0.003],
    [0.96, 0.075, 0.074, 0.032, 0],
  ]);
  return sculpt('trousers', symmetric({ field: union(0.015, seat, leg), skin: legSkin }), {
    from: [-0.172, 0.13, -0.13],
    to: [0.172, 1.01, 0.12],
    cell: 0.008,
    triangles: 2400,
  });
}

/** The ribbing at the hem, wrists and ankles. */
function ribbing(): PaintedMesh[] {
  const level = (x: number, z: number): Vector3 => new Vector3(x, 0, z);
  const hem = new Vector3(0, 0.937, 0);
  const wrist = new Vector3(0.574, 1.275, -0.01);
  const ankle = new Vector3(0.076, 0.142, -0.008);
  return [
    band(hem, level(0.126, 0), level(0, -0.093), 0.022, trunkSkin, 32),
    ...pair(band(wrist, new Vector3(0, 0.02, 0), level(0, 0.024), 0.023, armSkin, 14)),
    ...pair(band(ankle, level(0.028, 0), level(0, -0.031), 0.022, legSkin, 14)),
  ];
}

/** The hood lies folded down: a roll round the neck, and a pouch between the shoulder blades. */
function hood(): PaintedMesh {
  const throat = new Vector3(0.006, 1.312, 0.046);
  const side = new Vector3(0.05, 1.33, 0.006);
  const shoulder = new Vector3(0.056, 1.342, -0.048);
  const nape = new Vector3(0, 1.345, -0.078);
  const half = union(
    0.012,
    rod(throat, side, 0.014, 0.018),
    rod(side, shoulder, 0.018, 0.023),
    rod(shoulder, nape, 0.023, 0.024),
    ellipsoid([0, 1.288, -0.082], [0.078, 0.066, 0.036]),
  );
  return sculpt('trim', symmetric({ field: half, skin: trunkSkin }), {
    from: [-0.102, 1.2, -0.14],
    to: [0.102, 1.39, 0.09],
    cell: 0.006,
    triangles: 700,
  });
}

function drawstring(): PaintedMesh {
  const path = [
    new Vector3(0.022, 1.315, 0.044),
    new Vector3(0.026, 1.275, 0.072),
    new Vector3(0.029, 1.235, 0.094),
    new Vector3(0.03, 1.18, 0.112),
  ];
  return cord(path, 0.004, trunkSkin);
}
