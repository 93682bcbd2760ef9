import type { Pose } from '../../rig/pose';
import { type AxisRange, type HalfAngle, halfAngle, halveAngle, limitAngle } from './ik-limits';

/** The most that a link turns at a time, and the cosine of the whole of that. */
export interface Step extends HalfAngle {
  wholeCos: number;
}

interface Joint {
  node: number;
  step: Step;
}

/** It starts with fractions, so that the engine stores it as doubles from the first. */
class Point {
  x = 0.5;
  y = 0.5;
  z = 0.5;
}

/** Directions closer than this give no axis to turn about. */
export const PARALLEL_SINE = 1e-4;

/**
 * The sweeps of `solveChain` for a free thigh over a knee that bends about X, which are nearly all
 * of the work in a dance. In the thigh's own space the knee is one angle and the thigh's turn only
 * moves the goal, so a sweep needs no frames.
 */
export class Leg {
  private readonly bend = halfAngle(1);
  /** The thigh's rotation, and in its space the goal, the knee and the ankle from the knee. */
  private readonly thigh = { x: 0.5, y: 0.5, z: 0.5, w: 0.5 };
  private readonly goal = new Point();
  private readonly knee = new Point();
  private readonly shin = new Point();
  /** The shin, unbent. */
  private readonly straight = new Point();

  constructor(
    private readonly upper: Joint,
    private readonly lower: Joint,
    private readonly range: AxisRange,
    private readonly ankle: number,
  ) {}

  /** `toGoal` is from the knee, along the thigh's axes. False if the knee is not on its hinge. */
  read({ rotations: q, positions }: Pose, toGoal: Float64Array): boolean {
    const { thigh, bend, knee, goal, straight } = this;
    const [upper, lower] = [4 * this.upper.node, 4 * this.lower.node];
    if (q[lower + 1] !== 0 || q[lower + 2] !== 0) return false;
    bend.sin = q[lower];
    bend.cos = q[lower + 3];
    thigh.x = q[upper];
    thigh.y = q[upper + 1];
    thigh.z = q[upper + 2];
    thigh.w = q[upper + 3];
    readPoint(knee, positions, this.lower.node);
    readPoint(straight, positions, this.ankle);
    goal.x = knee.x + toGoal[0];
    goal.y = knee.y + toGoal[1];
    goal.z = knee.z + toGoal[2];
    this.bendShin();
    return true;
  }

  write({ rotations: q }: Pose): void {
    const { thigh, bend } = this;
    const [upper, lower] = [4 * this.upper.node, 4 * this.lower.node];
    q[lower] = bend.sin;
    q[lower + 3] = bend.cos;
    q[upper] = thigh.x;
    q[upper + 1] = thigh.y;
    q[upper + 2] = thigh.z;
    q[upper + 3] = thigh.w;
  }

  /** How far the ankle is from the goal. */
  miss(): number {
    const { knee, shin, goal } = this;
    const x = knee.x + shin.x - goal.x;
    const y = knee.y + shin.y - goal.y;
    const z = knee.z + shin.z - goal.z;
    return Math.sqrt(x * x + y * y + z * z);
  }

  sweep(isEarly: boolean): void {
    this.turnKnee(isEarly);
    this.turnThigh();
  }

  private turnKnee(isEarly: boolean): void {
    const { shin, goal, knee, bend } = this;
    const { step } = this.lower;
    const gx = goal.x - knee.x;
    const gy = goal.y - knee.y;
    const gz = goal.z - knee.z;
    const x = shin.y * gz - shin.z * gy;
    const y = shin.z * gx - shin.x * gz;
    const z = shin.x * gy - shin.y * gx;
    const crossSquared = x * x + y * y + z * z;
    const dot = shin.x * gx + shin.y * gy + shin.z * gz;
    if (crossSquared <= (PARALLEL_SINE * dot) ** 2) return;
    // The turn is the quaternion (x, y, z, w), of any length. Early on, all of it is about X.
    const cross = Math.sqrt(crossSquared);
    const lengths = Math.sqrt(crossSquared + dot * dot);
    const w = dot < lengths * step.wholeCos ? (cross * step.cos) / step.sin : lengths + dot;
    const aboutX = isEarly ? (x < 0 ? -cross : cross) : x;
    const qx = w * bend.sin + aboutX * bend.cos;
    const qw = w * bend.cos - aboutX * bend.sin;
    if (isEarly) {
      const scale = (qw < 0 ? -1 : 1) / Math.sqrt(crossSquared + w * w);
      bend.sin = scale * qx;
      bend.cos = scale * qw;
    } else {
      const qy = y * bend.cos + z * bend.sin;
      const qz = z * bend.cos - y * bend.sin;
      bend.sin = 2 * (qw * qx + qy * qz);
      bend.cos = qw * qw + qz * qz - (qx * qx + qy * qy);
      halveAngle(bend);
    }
    limitAngle(bend, this.range, isEarly);
    this.bendShin();
  }

  private bendShin(): void {
    const { shin, straight, bend } = this;
    const sin = 2 * bend.sin * bend.cos;
    const cos = 1 - 2 * bend.sin * bend.sin;
    shin.x = straight.x;
    shin.y = cos * straight.y - sin * straight.z;
    shin.z = sin * straight.y + cos * straight.z;
  }

  private turnThigh(): void {
    const { shin, goal, knee, thigh } = this;
    const { step } = this.upper;
    const { x: gx, y: gy, z: gz } = goal;
    const ex = knee.x + shin.x;
    const ey = knee.y + shin.y;
    const ez = knee.z + shin.z;
    const x = ey * gz - ez * gy;
    const y = ez * gx - ex * gz;
    const z = ex * gy - ey * gx;
    const crossSquared = x * x + y * y + z * z;
    const dot = ex * gx + ey * gy + ez * gz;
    if (crossSquared <= (PARALLEL_SINE * dot) ** 2) return;
    const lengths = Math.sqrt(crossSquared + dot * dot);
    const isCut = dot < lengths * step.wholeCos;
    // The goal turns the other way, about an axis that is square to it.
    const across = isCut ? (2 * step.sin * step.cos) / Math.sqrt(crossSquared) : 1 / lengths;
    const along = isCut ? step.wholeCos : dot * across;
    goal.x = along * gx - across * (y * gz - z * gy);
    goal.y = along * gy - across * (z * gx - x * gz);
    goal.z = along * gz - across * (x * gy - y * gx);

    const whole = lengths + dot;
    const s = isCut ? step.sin / Math.sqrt(crossSquared) : 1 / Math.sqrt(crossSquared + whole ** 2);
    const w = isCut ? step.cos : s * whole;
    const { x: ax, y: ay, z: az, w: aw } = thigh;
    thigh.x = w * ax + s * (aw * x + ay * z - az * y);
    thigh.y = w * ay + s * (aw * y + az * x - ax * z);
    thigh.z = w * az + s * (aw * z + ax * y - ay * x);
    thigh.w = w * aw - s * (ax * x + ay * y + az * z);
  }
}

function readPoint(out: Point, positions: Float64Array, node: number): void {
  out.x = positions[3 * node];
  out.y = positions[3 * node + 1];
  out.z = positions[3 * node + 2];
}
