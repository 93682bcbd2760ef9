import { type Vec3, wrapAngle } from '../rig/math';

/** Axes in the order that their rotations multiply, which is the order of a joint's channels. */
export type EulerOrder = readonly [number, number, number];

interface EulerCurve {
  order: EulerOrder;
  /** 3 per frame, arranged by `order`. */
  radians: Float64Array;
}

/** ZXY comes first, because it is what most BVH files have. */
export const ORDERS: EulerOrder[] = [
  [2, 0, 1],
  [2, 1, 0],
  [1, 0, 2],
  [0, 1, 2],
  [1, 2, 0],
  [0, 2, 1],
];

/** An angle that changes this much more in a frame than the rotation does is near gimbal lock. */
const SMOOTH_RADIANS = 0.25;

/** Closer to gimbal lock than this, float32 cannot separate the first and last angles. */
const LOCKED = 1e-6;

/**
 * Converts unit quaternions to Euler angles that never wrap or flip, so that they can be filtered
 * and interpolated. The order is ZXY, unless that nears gimbal lock and another is smoother.
 */
export function toEulerCurve(rotations: ArrayLike<number>): EulerCurve {
  let best = { order: ORDERS[0], radians: inOrder(rotations, ORDERS[0]) };
  let least = worstExcess(best.radians, rotations);
  for (const order of ORDERS.slice(1)) {
    if (least < SMOOTH_RADIANS) break;
    const radians = inOrder(rotations, order);
    const excess = worstExcess(radians, rotations);
    if (excess < least) [best, least] = [{ order, radians }, excess];
  }
  return best;
}

function inOrder(q: ArrayLike<number>, order: EulerOrder): Float64Array {
  const out = new Float64Array((3 * q.length) / 4);
  let angles: Vec3 = [0, 0, 0];
  for (let frame = 0; 4 * frame < q.length; frame++) {
    angles = nearestAngles(angles, q, 4 * frame, order);
    for (let k = 0; k < 3; k++) out[3 * frame + k] = angles[k];
  }
  return out;
}

/** 1 if an order's axes come round as X, Y and Z do, and -1 if the other way. */
const parityOf = (order: EulerOrder): number => ((order[0] + 1) % 3 === order[1] ? 1 : -1);

/**
 * The angles of the rotation at `q[o]`, arranged by `order`. A rotation has two sets of them, and
 * any number of whole turns. This takes those nearest to `previous`.
 */
export function nearestAngles(
  previous: Vec3,
  q: ArrayLike<number>,
  o: number,
  order: EulerOrder,
): Vec3 {
  const sign = parityOf(order);
  const first = previous[0];
  const middle = previous[1];
  const last = sign * previous[2];
  const a = q[o + order[0]];
  const b = q[o + order[1]];
  const c = sign * q[o + order[2]];
  const w = q[o + 3];
  // The sum and the difference of the outer angles stay exact right up to gimbal lock.
  const plus = Math.sqrt((w + b) ** 2 + (a + c) ** 2);
  const minus = Math.sqrt((w - b) ** 2 + (a - c) ** 2);
  const sum = plus < LOCKED ? (first + last) / 2 : Math.atan2(a + c, w + b);
  const difference = minus < LOCKED ? (first - last) / 2 : Math.atan2(a - c, w - b);
  const tilt = 2 * Math.atan2(plus, minus) - Math.PI / 2;
  const steps = (turn: number, pitch: number): Vec3 => [
    wrapAngle(sum + difference + turn - first),
    wrapAngle(pitch - middle),
    wrapAngle(sum - difference + turn - last),
  ];
  const plain = steps(0, tilt);
  const flipped = steps(Math.PI, Math.PI - tilt);
  const step = squared(flipped) < squared(plain) ? flipped : plain;
  return [first + step[0], middle + step[1], sign * (last + step[2])];
}

const squared = (v: Vec3): number => v[0] ** 2 + v[1] ** 2 + v[2] ** 2;

/** The sine of the middle angle of the rotation at `q[o]`. Gimbal lock is at 1 and -1. */
export function tiltSine(q: ArrayLike<number>, o: number, order: EulerOrder): number {
  return 2 * (q[o + 3] * q[o + order[1]] + parityOf(order) * q[o + order[0]] * q[o + order[2]]);
}

/** The most by which any angle's change between frames exceeds the actual rotation between them. */
function worstExcess(radians: Float64Array, q: ArrayLike<number>): number {
  let worst = 0;
  for (let frame = 1; 3 * frame < radians.length; frame++) {
    let dot = 0;
    for (let o = 4 * frame; o < 4 * frame + 4; o++) dot += q[o] * q[o - 4];
    const turn = 2 * Math.acos(Math.min(1, Math.abs(dot)));
    for (let o = 3 * frame; o < 3 * frame + 3; o++) {
      worst = Math.max(worst, Math.abs(radians[o] - radians[o - 3]) - turn);
    }
  }
  return worst;
}
