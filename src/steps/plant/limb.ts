import { Vector3 } from 'three';
import { BALL, HEEL, type Leg } from '../../rig/legs';
import type { FootPins } from './anchors';
import { dropToReach, type UnplantedLeg } from './reach';

/** A leg on one frame of the grid, and what holds it. */
export interface HeldLeg {
  floor: Leg['floor'];
  unplanted: UnplantedLeg;
  pins: FootPins;
}

/** What a jolt counts for at the hip, the knee, the ankle and the ball. */
const WEIGHTS = [2, 1, 0.5, 0.3];
const JOINTS = WEIGHTS.length;
/** A way of moving is tried this far, in leg lengths, to see what it does to the knee. */
const PROBE = 0.002;

/** Room for both legs. Copying an array of floats is quicker than growing one. */
const BLANK = Array.from({ length: 2 * 3 * JOINTS }, () => Number.NaN);

const DOWN = new Vector3(0, -1, 0);
const along = new Vector3();
const ahead = new Vector3();
const way = new Vector3();
const kneeRate = new Vector3();
const scratch = new Vector3();

/** A leg as four joints, which move towards goals as far as its pins, its bones and the floor allow. */
export class Limb {
  readonly hip = new Vector3();
  readonly knee = new Vector3();
  readonly ankle = new Vector3();
  readonly ball = new Vector3();
  readonly joints = [this.hip, this.knee, this.ankle, this.ball];
  private readonly goals = this.joints.map(() => new Vector3());
  private held!: HeldLeg;

  /** Takes the joints of the leg on `side`, 0 or 1, from those of both. */
  read(held: HeldLeg, points: readonly number[], side: number): this {
    this.held = held;
    for (let j = 0; j < JOINTS; j++) this.joints[j].fromArray(points, 3 * (JOINTS * side + j));
    return this;
  }

  /** How far the hip has come down. */
  get drop(): number {
    return this.held.unplanted.hip.y - this.hip.y;
  }

  /** How far it has to, for a foot that is pinned. */
  get leastDrop(): number {
    const { unplanted, pins } = this.held;
    if (!pins[HEEL] && !pins[BALL]) return 0;
    return dropToReach(unplanted, scratch.subVectors(this.ankle, unplanted.points[HEEL]));
  }

  lower(drop: number): void {
    this.hip.y = this.held.unplanted.hip.y - drop;
    this.confine();
  }

  /** Gives each joint a goal, and moves the foot in each way that it is free to: whole, or one end. */
  pull(pulls: readonly number[], side: number): void {
    const { hip, ankle, ball, goals, joints } = this;
    const { unplanted, pins } = this.held;
    for (let j = 0; j < JOINTS; j++) {
      goals[j].fromArray(pulls, 3 * (JOINTS * side + j)).add(joints[j]);
    }
    if (!pins[HEEL] && !pins[BALL]) {
      this.give([ankle, ball], way.subVectors(hip, ankle).normalize());
      this.give([ankle, ball], way.cross(unplanted.hinge).normalize());
    }
    way.subVectors(ball, ankle).cross(unplanted.hinge).normalize();
    if (!pins[BALL]) this.give([ball], way);
    if (!pins[HEEL]) this.give([ankle], way);
  }

  /**
   * By least squares, all joints are nearest to their goals once those that are `moved` have gone
   * `gain / effort` in `direction`. The knee follows them.
   */
  weigh(moved: readonly Vector3[], direction: Vector3): { gain: number; effort: number } {
    const { knee, joints, goals } = this;
    const probe = PROBE * this.held.unplanted.length;
    for (const joint of moved) joint.addScaledVector(direction, probe);
    this.findKnee(kneeRate)
      .sub(knee)
      .divideScalar(probe || 1);
    for (const joint of moved) joint.addScaledVector(direction, -probe);
    let gain = 0;
    let effort = 0;
    for (let j = 0; j < JOINTS; j++) {
      if (joints[j] !== knee && !moved.includes(joints[j])) continue;
      const rate = joints[j] === knee ? kneeRate : direction;
      gain += WEIGHTS[j] * rate.dot(scratch.subVectors(goals[j], joints[j]));
      effort += WEIGHTS[j] * rate.lengthSq();
    }
    return { gain, effort };
  }

  private give(moved: readonly Vector3[], direction: Vector3): void {
    const { gain, effort } = this.weigh(moved, direction);
    for (const joint of moved) joint.addScaledVector(direction, gain / effort || 0);
    this.confine();
  }

  /** Gives the bones their lengths again, with the foot above the floor and within easy reach. */
  private confine(): void {
    const { hip, ankle, ball } = this;
    const { floor, unplanted, pins } = this.held;
    if (pins[HEEL]) {
      if (!pins[BALL]) this.pivot(ball, ankle, floor[BALL]);
    } else if (pins[BALL]) this.pivot(ankle, ball, floor[HEEL]);
    else {
      this.pivot(ball, ankle, -Infinity);
      const move = scratch.subVectors(ankle, hip);
      move.multiplyScalar(Math.min(0, unplanted.reach / move.length() - 1) || 0);
      move.y = Math.max(move.y, floor[HEEL] - ankle.y, floor[BALL] - ball.y);
      ankle.add(move);
      ball.add(move);
    }
    this.findKnee(this.knee);
  }

  /** Puts one `end` of the foot at its length from the `other`, and no lower than `lowest`. */
  private pivot(end: Vector3, other: Vector3, lowest: number): void {
    const [heel, ball] = this.held.unplanted.points;
    const length = heel.distanceTo(ball);
    const foot = scratch.subVectors(end, other).setLength(length);
    const rise = lowest - other.y;
    if (foot.y < rise) {
      foot.setY(0).setLength(Math.sqrt(Math.max(0, length ** 2 - rise ** 2)));
      foot.y = rise;
    }
    end.addVectors(other, foot);
  }

  private findKnee(out: Vector3): Vector3 {
    const { hip, ankle } = this;
    const { thigh, length, hinge } = this.held.unplanted;
    const span = Math.min(along.subVectors(ankle, hip).length(), length);
    const down = span && (thigh ** 2 - (length - thigh) ** 2 + span ** 2) / (2 * span);
    ahead.crossVectors(along, hinge).setLength(Math.sqrt(Math.max(0, thigh ** 2 - down ** 2)));
    return out.copy(hip).add(along.setLength(down)).add(ahead);
  }
}

/** The joints of both legs, as `Limb.read` takes them. */
export function pointsOf(legs: readonly (readonly Vector3[])[]): number[] {
  const points = BLANK.slice();
  let o = 0;
  for (const joints of legs) {
    for (const { x, y, z } of joints) {
      points[o++] = x;
      points[o++] = y;
      points[o++] = z;
    }
  }
  return points;
}

/** Raises or lowers two pulled legs' hips as one. For a pinned foot they come down as far as `most`. */
export function giveAtHips([left, right]: readonly Limb[], most: number): void {
  const a = left.weigh([left.hip], DOWN);
  const b = right.weigh([right.hip], DOWN);
  const wanted = left.drop + (a.gain + b.gain) / (a.effort + b.effort);
  const drop = Math.max(wanted, Math.min(most, Math.max(left.leastDrop, right.leastDrop)));
  left.lower(drop);
  right.lower(drop);
}
