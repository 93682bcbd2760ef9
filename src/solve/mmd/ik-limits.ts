import { clamp } from '../../rig/math';
import type { Range } from '../../rig/mmd/types';

/**
 * An angle is held as the sine and the cosine of its half, as in a quaternion, so that limiting it
 * takes no trigonometry. From -180° to 180° that sine only rises, so it can be compared.
 */
export interface HalfAngle {
  sin: number;
  cos: number;
}

export function halfAngle(radians: number): HalfAngle {
  return { sin: Math.sin(radians / 2), cos: Math.cos(radians / 2) };
}

export interface AxisRange {
  axis: number;
  min: HalfAngle;
  max: HalfAngle;
}

/** An IK link's limits, made ready for the solver. */
export interface Limits {
  /** The axes in the order that their rotations multiply. */
  order: readonly [number, number, number];
  /** Those of them that may turn. A link with none is locked. */
  free: AxisRange[];
  /** The only axis that may turn, as on a knee, or -1. */
  hinge: number;
  /** The sign of the side that a hinge folds to. */
  fold: number;
}

/** MMD keeps the middle angle this far from gimbal lock. */
const MIDDLE_SINE = Math.sin((88 * Math.PI) / 180);

export function prepareLimits({ min, max }: Range): Limits {
  const isNarrow = (axis: number): boolean => min[axis] > -Math.PI / 2 && max[axis] < Math.PI / 2;
  // The middle angle cannot pass 90°, so it goes to an axis that does not need to.
  const order: Limits['order'] = isNarrow(0) ? [1, 0, 2] : isNarrow(1) ? [2, 1, 0] : [0, 2, 1];
  const bound = (radians: number): HalfAngle => halfAngle(clamp(radians, -Math.PI, Math.PI));
  const free = order
    .filter((axis) => min[axis] !== 0 || max[axis] !== 0)
    .map((axis) => ({ axis, min: bound(min[axis]), max: bound(max[axis]) }));
  const hinge = free.length === 1 ? free[0].axis : -1;
  return { order, free, hinge, fold: min[hinge] + max[hinge] < 0 ? -1 : 1 };
}

const angle = halfAngle(1);
const limited = new Float64Array(4);

/**
 * Brings the rotation at `q[o]` within its limits. With `bounce`, an angle that went too far comes
 * back inside by as much, which is how a knee that starts the wrong way finds the right one.
 */
export function applyLimits(q: Float64Array, o: number, limits: Limits, bounce: boolean): void {
  const { order, free } = limits;
  limited[0] = limited[1] = limited[2] = 0;
  limited[3] = 1;
  for (let n = 0; n < free.length; n++) {
    readEulerAngle(q, o, order, free[n].axis);
    limitAngle(angle, free[n], bounce);
    turnAbout(free[n].axis);
  }
  for (let k = 0; k < 4; k++) q[o + k] = limited[k];
}

/** Sets `angle` to the Euler angle of a unit quaternion about an axis. */
function readEulerAngle(q: Float64Array, o: number, order: Limits['order'], axis: number): void {
  const sign = (order[0] + 1) % 3 === order[1] ? 1 : -1;
  const a = q[o + order[0]];
  const b = q[o + order[1]];
  const c = q[o + order[2]];
  const w = q[o + 3];
  if (axis === order[1]) {
    angle.sin = clamp(2 * (w * b + sign * a * c), -MIDDLE_SINE, MIDDLE_SINE);
    angle.cos = Math.sqrt(1 - angle.sin * angle.sin);
  } else if (axis === order[0]) {
    angle.sin = 2 * (w * a - sign * b * c);
    angle.cos = 1 - 2 * (a * a + b * b);
  } else {
    angle.sin = 2 * (w * c - sign * a * b);
    angle.cos = 1 - 2 * (b * b + c * c);
  }
  halveAngle(angle);
}

/** Takes the sine and the cosine of a whole angle, times any length, to those of its half. */
export function halveAngle(out: HalfAngle): void {
  const { sin: y, cos: x } = out;
  // Of the two forms of the tangent of a half, this picks the one that does not cancel.
  const longer = Math.sqrt(x * x + y * y) + Math.abs(x) || 1;
  const scale = 1 / Math.sqrt(longer * longer + y * y);
  out.sin = scale * (x >= 0 ? y : y < 0 ? -longer : longer);
  out.cos = scale * (x >= 0 ? longer : Math.abs(y));
}

/** Stops an angle at a limit that it has passed, or bounces it to its mirror image if that is in range. */
export function limitAngle(out: HalfAngle, { min, max }: AxisRange, bounce: boolean): void {
  if (out.sin >= min.sin && out.sin <= max.sin) return;
  const limit = out.sin < min.sin ? min : max;
  const twiceSin = 2 * limit.sin * limit.cos;
  const twiceCos = 1 - 2 * limit.sin * limit.sin;
  const sin = twiceSin * out.cos - twiceCos * out.sin;
  const cos = twiceCos * out.cos + twiceSin * out.sin;
  const bounces = bounce && cos >= 0 && sin >= min.sin && sin <= max.sin;
  out.sin = bounces ? sin : limit.sin;
  out.cos = bounces ? cos : limit.cos;
}

/** limited = limited · (`angle` about an axis). */
function turnAbout(axis: number): void {
  const { sin, cos } = angle;
  const next = (axis + 1) % 3;
  const last = (axis + 2) % 3;
  const a = limited[axis];
  const b = limited[next];
  const c = limited[last];
  const w = limited[3];
  limited[axis] = cos * a + sin * w;
  limited[next] = cos * b + sin * c;
  limited[last] = cos * c - sin * b;
  limited[3] = cos * w - sin * a;
}
