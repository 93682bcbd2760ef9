import { Matrix4, Quaternion, type Vector3 } from 'three';
import { withFollowersAttached } from '../../rig/followers';
import { gripFrame } from '../../rig/grip';
import { type LimbChain, spineOf } from '../../rig/limbs';
import { copyPose, createPose, type Pose } from '../../rig/pose';
import { isWithin, type Rig } from '../../rig/rig';
import { worldPosition } from '../../rig/world';
import { type LimbGoal, Reacher } from '../../solve/reach/reacher';
import type { PoseAt } from '../step';
import type { Target } from '../target';

/** Where a hand or a foot is held, in its target's space. */
export interface Spot {
  position: Vector3;
  rotation?: Quaternion;
}

/** A pin at one time. */
export interface Hold {
  limb: LimbChain;
  target: Target;
  spot: Spot;
  weight: number;
}

export interface HeldBody {
  rig: Rig;
  /** The node that carries the hips, if the rig has legs. */
  body: number | undefined;
  /** Does to the body what the model does by itself. */
  finish: PoseAt;
}

/** Solves the pins of one moment together. Its queries are about the pose that it last had. */
export class HoldSolver {
  private readonly reacher: Reacher;
  private readonly body: number | undefined;
  /** Those of the character's own nodes among the targets that the spine carries. */
  private readonly onSpine: Set<number | undefined>;
  private readonly untouched: Pose;
  private time = 0;

  constructor({ rig, body, finish }: HeldBody, targets: readonly Target[]) {
    const nodes = [...new Set(targets.flatMap(({ node }) => node ?? []))];
    const [moving, waist = -1] = [withFollowersAttached(rig), spineOf(rig).at(-1)];
    this.reacher = new Reacher(rig, (pose) => finish(pose, this.time), nodes);
    this.body = body;
    this.onSpine = new Set(nodes.filter((node) => isWithin(moving, node, waist)));
    this.untouched = createPose(rig);
  }

  read(pose: Pose, time: number): void {
    this.time = time;
    this.reacher.read(pose);
  }

  solve(pose: Pose, time: number, holds: readonly Hold[]): void {
    this.read(pose, time);
    const helped = holds
      .map((hold) => ({ ...hold, weight: hold.weight * this.helpFor(hold, holds) }))
      .filter(({ weight }) => weight > 0);
    const pulls = this.goalsOf(helped.filter(({ target }) => target.node === undefined));
    // A goal on the character's own body is not known until the rest is posed, so that is tried out.
    const onOwn = helped.filter(({ target }) => target.node !== undefined);
    if (onOwn.length > 0) {
      copyPose(this.untouched, pose);
      this.place(pose, holds, pulls);
      pulls.push(...this.goalsOf(onOwn));
      copyPose(pose, this.untouched);
      this.read(pose, time);
    }
    this.place(pose, holds, pulls);
  }

  goalOf({ limb, target, spot, weight }: Hold): LimbGoal {
    const frame = this.frameOf(target);
    const rotation =
      spot.rotation && new Quaternion().setFromRotationMatrix(frame).multiply(spot.rotation);
    return { limb, position: spot.position.clone().applyMatrix4(frame), rotation, weight };
  }

  frameOf(target: Target): Matrix4 {
    return target.locate(new Matrix4(), this.reacher.world, this.time);
  }

  /** The body axes of a limb's end. */
  endFrame({ end, axes }: LimbChain): Matrix4 {
    return gripFrame(new Matrix4(), { node: end, axes }, this.reacher.world);
  }

  jointsOf({ start, middle, end }: LimbChain): Vector3[] {
    return [start, middle, end].map((node) => worldPosition(this.reacher.world, node));
  }

  private goalsOf(holds: readonly Hold[]): LimbGoal[] {
    return holds.map((hold) => this.goalOf(hold));
  }

  /** Moves the hips and the spine for `pulls`, and then each limb, after those that it is held to. */
  private place(pose: Pose, holds: readonly Hold[], pulls: readonly LimbGoal[]): void {
    const { reacher, body } = this;
    const feet = pulls.filter(({ limb }) => !limb.isArm);
    const hands = pulls.filter(({ limb }) => limb.isArm);
    if (body !== undefined) reacher.shiftHips(pose, body, feet);
    reacher.lean(pose, hands);
    const waiting = new Set(holds.map(({ limb }) => limb));
    const reach = (limb: LimbChain): void => {
      waiting.delete(limb);
      const own = holds.filter((hold) => hold.limb === limb);
      for (const other of waiting) if (own.some(({ target }) => isOn(target, other))) reach(other);
      reacher.reach(pose, this.goalsOf(own));
    };
    for (const limb of waiting) reach(limb);
  }

  /**
   * How far the hips or the spine can help a limb, from 0 to 1. They cannot if its target moves with
   * them, unless that is on another limb which is held still.
   */
  private helpFor(hold: Hold, holds: readonly Hold[]): number {
    const movesAlong = ({ limb, target: { node } }: Hold): boolean =>
      limb.isArm ? this.onSpine.has(node) : node !== undefined;
    if (!movesAlong(hold)) return 1;
    return holds
      .filter((other) => isOn(hold.target, other.limb) && !movesAlong(other))
      .reduce((sum, { weight }) => sum + weight, 0);
  }
}

/** Whether a target moves with `limb`. */
export function isOn({ node }: Target, limb: LimbChain): boolean {
  return node !== undefined && limb.carries[node] === 1;
}
