import { clamp, type Floats, multiplyQuat } from '../../rig/math';
import type { Range } from '../../rig/mmd/types';

/** An IK link's limits, made ready for the solver. */
export interface Limits extends Range {
  /** The axes in the order that their rotations multiply. */
  order: readonly [number, number, number];
  /** The only axis that may turn, as on a knee, or -1. */
  hinge: number;
  locked: boolean;
}

/** MMD keeps the middle angle this far from gimbal lock. */
const MIDDLE_SINE = Math.sin((88 * Math.PI) / 180);

export function prepareLimits({ min, max }: Range): Limits {
  const free = [0, 1, 2].filter((axis) => min[axis] !== 0 || max[axis] !== 0);
  const isNarrow = (axis: number): boolean => min[axis] > -Math.PI / 2 && max[axis] < Math.PI / 2;
  // The middle angle cannot pass 90°, so it goes to an axis that does not need to.
  const order: Limits['order'] = isNarrow(0) ? [1, 0, 2] : isNarrow(1) ? [2, 1, 0] : [0, 2, 1];
  return { min, max, order, hinge: free.length === 1 ? free[0] : -1, locked: free.length === 0 };
}

const angles = new Float64Array(3);
const part = new Float64Array(4);

/**
 * Brings the rotation at `q[o]` within its limits. With `bounce`, an angle that went too far comes
 * back inside by as much, which is how a knee that starts the wrong way finds the right one.
 */
export function applyLimits(q: Floats, o: number, limits: Limits, bounce: boolean): void {
  const { order, min, max } = limits;
  for (let n = 0; n < 3; n++) {
    const axis = order[n];
    const isFree = min[axis] !== max[axis];
    const angle = isFree ? eulerAngle(q, o, order, n) : min[axis];
    const inside = clamp(angle, min[axis], max[axis]);
    const bounced = 2 * inside - angle;
    angles[axis] = bounce && bounced >= min[axis] && bounced <= max[axis] ? bounced : inside;
  }
  for (let k = 0; k < 4; k++) q[o + k] = k === 3 ? 1 : 0;
  for (let n = 0; n < 3; n++) {
    const axis = order[n];
    if (angles[axis] === 0) continue;
    part[0] = part[1] = part[2] = 0;
    part[axis] = Math.sin(angles[axis] / 2);
    part[3] = Math.cos(angles[axis] / 2);
    multiplyQuat(q, o, q, o, part, 0);
  }
}

/** The nth Euler angle of a unit quaternion. */
function eulerAngle(q: Floats, o: number, order: Limits['order'], n: number): number {
  const sign = (order[0] + 1) % 3 === order[1] ? 1 : -1;
  const a = q[o + order[0]];
  const b = q[o + order[1]];
  const c = q[o + order[2]];
  const w = q[o + 3];
  if (n === 0) return Math.atan2(2 * (w * a - sign * b * c), 1 - 2 * (a * a + b * b));
  if (n === 1) return Math.asin(clamp(2 * (w * b + sign * a * c), -MIDDLE_SINE, MIDDLE_SINE));
  return Math.atan2(2 * (w * c - sign * a * b), 1 - 2 * (b * b + c * c));
}
