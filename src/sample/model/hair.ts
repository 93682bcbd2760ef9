import { MathUtils, Vector3 } from 'three';
import { lerp } from '../../rig/math';
import { curve } from '../curve';
import { PONYTAIL, restPosition } from '../skeleton';
import { ellipsoid, type Field, intersect } from './fields';
import { type PaintedMesh, pair } from './mesh';
import { sculpt } from './sculpt';
import { mixWeights, rigid, type WeightField } from './skin';
import { band, sweep } from './tubes';

const CENTRE = new Vector3(0, 1.515, -0.004);
const RADII = new Vector3(0.107, 0.113, 0.115);

export function hair(): PaintedMesh[] {
  return [cap(), ...fringe(), ...sideLocks().flatMap(pair), ...ponytail()];
}

function cap(): PaintedMesh {
  const hairline = curve(
    [-0.1, 1.415],
    [-0.035, 1.43],
    [-0.005, 1.485],
    [0.05, 1.5],
    [0.09, 1.565],
  );
  const above: Field = (_x, y, z) => (hairline(z) - y) * 0.6;
  const field = intersect(0.008, ellipsoid(CENTRE.toArray(), RADII.toArray()), above);
  return sculpt(
    'hair',
    { field, skin: rigid('head') },
    { from: [-0.125, 1.39, -0.135], to: [0.125, 1.645, 0.125], cell: 0.005, triangles: 800 },
  );
}

/** A point over the cap, by degrees to the left of the nose and up from the brow. */
function onCap(azimuth: number, elevation: number, lift: number): Vector3 {
  return new Vector3()
    .setFromSphericalCoords(1, MathUtils.degToRad(90 - elevation), MathUtils.degToRad(azimuth))
    .multiply(RADII.clone().addScalar(lift))
    .add(CENTRE);
}

function headLock(path: Vector3[], halfWidth: number): PaintedMesh {
  return sweep('hair', {
    path,
    halfWidth: curve([0, halfWidth * 0.3], [0.5, halfWidth], [0.8, halfWidth * 0.72], [1, 0.0005]),
    flatness: 0.3,
    outward: (point) => point.clone().sub(CENTRE),
    skin: () => rigid('head'),
  });
}

/** Locks that fan out from a parting over the left brow. */
function fringe(): PaintedMesh[] {
  const locks = [
    { root: -40, tip: -56, end: -15, halfWidth: 0.022 },
    { root: -18, tip: -39, end: -4, halfWidth: 0.025 },
    { root: 2, tip: -19, end: -3, halfWidth: 0.026 },
    { root: 18, tip: -1, end: -9, halfWidth: 0.023 },
    { root: 28, tip: 31, end: 0, halfWidth: 0.022 },
    { root: 44, tip: 54, end: -13, halfWidth: 0.024 },
  ];
  return locks.map(({ root, tip, end, halfWidth }) => {
    const at = (t: number, lift: number): Vector3 =>
      onCap(lerp(root, tip, t), lerp(80, end, t), lift);
    return headLock(
      [at(0, -0.004), at(0.25, 0.003), at(0.5, 0.006), at(0.75, 0.005), at(1, 0)],
      halfWidth,
    );
  });
}

/** The locks that frame the left cheek. */
function sideLocks(): PaintedMesh[] {
  const long = [onCap(66, 72, -0.004), onCap(68, 42, 0.004), onCap(68, 8, 0.005)];
  const short = [onCap(95, 72, -0.004), onCap(90, 45, 0.003), onCap(86, 18, 0.004)];
  return [
    headLock([...long, new Vector3(0.097, 1.46, 0.042), new Vector3(0.078, 1.39, 0.05)], 0.02),
    headLock([...short, onCap(82, -18, 0.001)], 0.022),
  ];
}

/** A thick core with slimmer locks round it, and the tie that gathers them. */
function ponytail(): PaintedMesh[] {
  const joints = PONYTAIL.map(restPosition);
  const lock = (side: number, back: number, count: number, halfWidth: number): PaintedMesh => {
    const spread = [0.1, 0.7, 1, 1.1, 1.15, 1];
    const path = joints
      .slice(0, count)
      .map((joint, i) =>
        new Vector3(side, i === 1 ? back : 0, -back).multiplyScalar(spread[i]).add(joint),
      );
    return sweep('hair', {
      path,
      halfWidth: curve([0, 0.012], [0.4, halfWidth], [0.7, halfWidth * 0.75], [1, 0.0005]),
      flatness: 0.9,
      outward: () => new Vector3(1, 0, 0),
      skin: (t) => tailSkin(t * (count - 1)),
    });
  };
  const tie = joints[0].clone().add(new Vector3(0, 0.002, -0.004));
  return [
    lock(0, 0, 6, 0.04),
    lock(0.028, 0.004, 5, 0.025),
    lock(-0.028, -0.002, 5, 0.026),
    lock(0.004, 0.024, 5, 0.024),
    sweep('hair', {
      path: [onCap(180, 30, -0.03), tie],
      halfWidth: curve([0, 0.05], [1, 0.014]),
      flatness: 1,
      outward: () => new Vector3(1, 0, 0),
      skin: () => rigid('head'),
    }),
    band(tie, new Vector3(0.018, 0, 0), new Vector3(0, 0.017, 0.006), 0.009, rigid('head'), 12),
  ];
}

/** The skin weights `place` joints down the ponytail. Each bone has full weight mid-span. */
function tailSkin(place: number): WeightField {
  const bones = ['head', ...PONYTAIL.slice(0, -1)] as const;
  const i = Math.min(Math.floor(place + 0.5), bones.length - 2);
  return () => mixWeights([[bones[i], 1]], [[bones[i + 1], 1]], Math.min(place + 0.5 - i, 1));
}
