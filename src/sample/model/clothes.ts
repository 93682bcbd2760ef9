import { Vector3 } from 'three';
import { ramp } from '../curve';
import { column, ellipsoid, type Field, intersect, type Solid, union, weld } from './fields';
import { type Mesh, mirrorVertex, pair, sheet } from './mesh';
import { sculpt } from './sculpt';
import { chain, mixWeights, type Skin } from './skin';

const OUT = new Vector3(1, 0, 0);
const DOWN = new Vector3(0, -1, 0);
const FORWARD = new Vector3(0, 0, 1);

const trunkSkin = chain('hips', ['spine', 0.06], ['chest', 0.07], ['upperChest', 0.07]);
const legSkin = chain('hips', ['leftUpperLeg', 0.085, DOWN], ['leftLowerLeg', 0.055]);
const armSkin = chain(
  'upperChest',
  ['leftShoulder', 0.06, OUT],
  ['leftUpperArm', 0.05],
  ['leftLowerArm', 0.04],
);

/** A sweatshirt, trousers and trainers. */
export function clothes(): Mesh[] {
  return [top(), trousers(), ...shoe().flatMap(pair), ...bands()];
}

/** Completes the left half of a garment. Its two sides share their skin across the middle. */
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

function top(): Mesh {
  const trunk = column('y', 0.02, [
    [0.945, 0.128, 0.094, 0, 0.002],
    [0.985, 0.13, 0.098, 0, 0.004],
    [1.07, 0.117, 0.089, 0, 0.006],
    [1.18, 0.126, 0.1, 0, 0.008],
    [1.26, 0.128, 0.08, 0, -0.004],
    [1.305, 0.105, 0.06, 0, -0.011],
    [1.335, 0.05, 0.044, 0, -0.013],
  ]);
  const sleeve = column('x', 0.02, [
    [0.06, 0.036, 0.04, 1.275, -0.01],
    [0.15, 0.045, 0.048, 1.272, -0.01],
    [0.27, 0.042, 0.044, 1.274, -0.01],
    [0.38, 0.039, 0.04, 1.275, -0.01],
    [0.5, 0.041, 0.042, 1.274, -0.01],
    [0.565, 0.03, 0.033, 1.275, -0.01],
  ]);
  const half = weld(
    { field: trunk, skin: trunkSkin },
    { field: sleeve, skin: armSkin },
    0.02,
    0.04,
  );
  return sculpt('top', symmetric(half), {
    from: [-0.588, 0.92, -0.12],
    to: [0.588, 1.36, 0.13],
    cell: 0.008,
    triangles: 3400,
  });
}

function trousers(): Mesh {
  const seat = ellipsoid([0, 0.88, -0.006], [0.128, 0.105, 0.094]);
  const leg = column('y', 0.015, [
    [0.15, 0.035, 0.038, 0.076, -0.008],
    [0.22, 0.043, 0.047, 0.076, -0.008],
    [0.36, 0.05, 0.056, 0.076, -0.008],
    [0.475, 0.049, 0.053, 0.076, 0.005],
    [0.62, 0.059, 0.067, 0.076, 0.005],
    [0.78, 0.069, 0.08, 0.076, 0],
    [0.87, 0.07, 0.082, 0.066, -0.003],
    [0.96, 0.06, 0.07, 0.048, 0],
  ]);
  return sculpt('trousers', symmetric({ field: union(0.015, seat, leg), skin: legSkin }), {
    from: [-0.172, 0.13, -0.13],
    to: [0.172, 1.01, 0.12],
    cell: 0.008,
    triangles: 2800,
  });
}

function shoe(): Mesh[] {
  const between =
    (low: number, high: number): Field =>
    (_x, y) =>
      Math.max(low - y, y - high);
  const last = column('z', 0.03, [
    [-0.062, 0.026, 0.08, 0.076, 0.02],
    [-0.02, 0.038, 0.095, 0.076, 0.02],
    [0.025, 0.04, 0.085, 0.076, 0.02],
    [0.09, 0.045, 0.046, 0.076, 0.018],
    [0.135, 0.039, 0.038, 0.075, 0.016],
    [0.168, 0.02, 0.026, 0.073, 0.016],
  ]);
  const upper = intersect(0.01, last, between(0.012, 0.1));
  const sole = intersect(0.006, (x, _y, z) => last(x, 0.02, z) - 0.004, between(0, 0.022));
  const skin = chain('leftFoot', ['leftToes', 0.02, FORWARD]);
  const block = { from: [0.01, -0.012, -0.08], to: [0.14, 0.12, 0.19], cell: 0.004 } as const;
  const within = (triangles: number): Parameters<typeof sculpt>[2] => ({
    from: [...block.from],
    to: [...block.to],
    cell: block.cell,
    triangles,
  });
  return [
    sculpt('top', { field: upper, skin }, within(400)),
    sculpt('trim', { field: sole, skin }, within(360)),
  ];
}

/** The ribbing at the neck, hem, wrists and ankles. */
function bands(): Mesh[] {
  const across = (u: number, v: number): Vector3 => new Vector3(u, 0, v);
  const wrist = new Vector3(0.572, 1.275, -0.01);
  return [
    band(new Vector3(0, 1.33, -0.01), across(0.047, 0), across(0, -0.047), 0.014, trunkSkin, 20),
    band(new Vector3(0, 0.94, 0), across(0.126, 0), across(0, -0.093), 0.022, trunkSkin, 32),
    ...pair(band(wrist, new Vector3(0, 0.022, 0), across(0, 0.026), 0.02, armSkin, 14)),
    ...pair(
      band(
        new Vector3(0.076, 0.145, -0.008),
        across(0.03, 0),
        across(0, -0.033),
        0.02,
        legSkin,
        14,
      ),
    ),
  ];
}

/** An elliptic ring with the radii `a` and `b`, reaching `halfWidth` either way along its axis. */
export function band(
  centre: Vector3,
  a: Vector3,
  b: Vector3,
  halfWidth: number,
  skin: Skin,
  segments: number,
): Mesh {
  const halfThickness = 0.007;
  const axis = a.clone().cross(b).normalize();
  return sheet('trim', segments, 8, (u, v) => {
    const [round, over] = [u * 2 * Math.PI, (v - 0.5) * 2 * Math.PI];
    const radius = a.clone().multiplyScalar(Math.cos(round)).addScaledVector(b, Math.sin(round));
    const out = radius.clone().normalize();
    const position = radius
      .add(centre)
      .addScaledVector(out, halfThickness * Math.cbrt(Math.cos(over)))
      .addScaledVector(axis, halfWidth * Math.sin(over));
    const normal = out.multiplyScalar(Math.cos(over)).addScaledVector(axis, Math.sin(over));
    return { position, normal, weights: skin(position) };
  });
}
