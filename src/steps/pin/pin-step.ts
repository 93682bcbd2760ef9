import { Matrix4, Quaternion, Vector3 } from 'three';
import { EPSILON_SECONDS } from '../../base/time';
import { withFollowersAttached } from '../../rig/followers';
import { gripFrame } from '../../rig/grip';
import { type LimbChain, type LimbEnd, limbsOf, spineOf } from '../../rig/limbs';
import { clamp, smoothstep } from '../../rig/math';
import { copyPose, createPose, type Pose } from '../../rig/pose';
import { isWithin, type Rig } from '../../rig/rig';
import { worldPosition } from '../../rig/world';
import { jointsOf, type LimbGoal, Reacher } from '../../solve/reach/reacher';
import type { ClosedLoop, KeyedChannels, PoseAt, PoseStep } from '../step';
import type { Target } from '../target';
import { endOf, inSequence, type Sequenced, type Timed, weightsAt } from '../timed';
import { keepsSeam } from './seam';

/** Where a hand or a foot is held, in its target's space. */
interface Spot {
  position: Vector3;
  rotation?: Quaternion;
}

export interface PlannedPin extends Timed, Partial<Spot> {
  limb: LimbChain;
  target: Target;
  /** The same for the same pin in a later plan. */
  key: string;
}

export interface PinContext {
  rig: Rig;
  /** The node that carries the hips, if the rig has legs. */
  body: number | undefined;
  /** The body with no pins. */
  before: PoseAt;
  /** Does to the body what the model does by itself. */
  finish: PoseAt;
}

type Pin = Sequenced<PlannedPin>;

/** A pin at one time. */
interface Hold {
  pin: Pin;
  weight: number;
}

/** Holds hands and feet to their targets. */
export class PinStep implements PoseStep {
  readonly phase = 'body';
  readonly followsTargets = true;
  /** Each limb's pins. */
  private readonly sequences: Pin[][];
  /** The place of each pin in time order, among those of all limbs. */
  private readonly ranks: Map<Pin, number>;
  private readonly ridesSpine: Set<Pin>;
  /** Where the pins that have no position found their limbs. */
  private readonly found = new Map<Pin, Spot>();
  private readonly reacher: Reacher;
  private readonly scratch: Pose;
  /** The time of the pose that is being solved. */
  private time = 0;

  constructor(
    private readonly context: PinContext,
    pins: readonly PlannedPin[],
  ) {
    const { rig, finish } = context;
    this.sequences = limbsOf(rig).map((limb) => inSequence(pins.filter((p) => p.limb === limb)));
    const all = this.sequences.flat().sort((a, b) => a.start - b.start);
    this.ranks = new Map(all.map((pin, rank) => [pin, rank]));
    const [moving, waist = -1] = [withFollowersAttached(rig), spineOf(rig).at(-1)];
    this.ridesSpine = new Set(
      all.filter(({ target }) => isWithin(moving, target.node ?? -1, waist)),
    );
    const watched = all.flatMap(({ target }) => target.node ?? []);
    this.reacher = new Reacher(rig, (pose) => finish(pose, this.time), watched);
    this.scratch = createPose(rig);
  }

  apply(pose: Pose, time: number): void {
    this.hold(pose, time, this.holdsAt(time));
  }

  holdsAnyAt(time: number): boolean {
    return this.holdsAt(time).some(({ weight }) => weight === 1);
  }

  /** How many metres each limb that is held in full is from its pin, in a body that has been pinned. */
  missesIn(pose: Pose, time: number): Partial<Record<LimbEnd, number>> {
    const holds = this.holdsAt(time).filter(({ weight }) => weight === 1);
    this.findSpots(holds.map(({ pin }) => pin));
    this.read(pose, time);
    const misses = holds.map((hold) => {
      const { limb, position } = this.goalOf(hold);
      return [limb.role, worldPosition(this.reacher.world, limb.end).distanceTo(position)];
    });
    return Object.fromEntries(misses);
  }

  markKeyed({ rotation, position }: KeyedChannels): void {
    const { rig, body } = this.context;
    const legs = limbsOf(rig).filter(({ isArm }) => !isArm);
    for (const limb of new Set([...this.ranks.keys()].map((pin) => pin.limb))) {
      for (const moved of limb.isArm ? [limb] : legs) {
        for (const node of jointsOf(moved)) rotation[node] = 1;
        if (moved.isLoose) position[moved.end] = 1;
      }
      if (limb.isArm) for (const node of spineOf(rig)) rotation[node] = 1;
      else if (body !== undefined) position[body] = 1;
    }
  }

  /** A pin that began before `since` stays where the earlier plan found its limb. */
  resume(steps: readonly PoseStep[], since: number): void {
    const earlier = steps.find((step) => step instanceof PinStep);
    if (!earlier) return;
    const same = new Map([...earlier.ranks.keys()].map((pin) => [pin.key, pin]));
    for (const pin of this.ranks.keys()) {
      const was = same.get(pin.key);
      if (!was || pin.position || pin.start >= since || pin.until + pin.fadeOut < since) continue;
      earlier.findSpots([was]);
      this.found.set(pin, earlier.spotOf(was));
    }
  }

  /** Closing a loop moves the limbs. A pin that would open it again lets go near the seam. */
  afterClosing({ start, end, spreadSeconds, keepsTravel, poseAt }: ClosedLoop): PoseStep {
    const [first, last] = [start, end].map((time) => {
      const pose = createPose(this.context.rig);
      const holds = this.holdsAt(time);
      this.findSpots(holds.map(({ pin }) => pin));
      poseAt(pose, time);
      this.read(pose, time);
      return new Map(
        holds.map((hold) => [
          hold.pin,
          { goal: this.goalOf(hold), now: this.endFrame(hold.pin.limb) },
        ]),
      );
    });
    const opensSeam = (pin: Pin): boolean => !keepsSeam(first.get(pin), last.get(pin), keepsTravel);
    return {
      phase: 'body',
      followsTargets: true,
      apply: (pose, time) => {
        const clear = smoothstep(clamp(Math.min(time - start, end - time) / spreadSeconds, 0, 1));
        // A fade is in the closed pose already, so it counts for less the second time.
        const holds = this.holdsAt(time).map(({ pin, weight }) => ({
          pin,
          weight: weight ** 2 * (opensSeam(pin) ? clear : 1),
        }));
        this.hold(
          pose,
          time,
          holds.filter(({ weight }) => weight > 0),
        );
      },
    };
  }

  private holdsAt(time: number, counts = (_: Pin) => true): Hold[] {
    return this.sequences
      .flatMap((sequence) => weightsAt(sequence.filter(counts), time))
      .map(([pin, weight]) => ({ pin, weight }));
  }

  private hold(pose: Pose, time: number, holds: Hold[]): void {
    if (holds.length === 0) return;
    this.findSpots(holds.map(({ pin }) => pin));
    this.solve(pose, time, holds);
    // In live play, an event may yet change where a partner will be when the pin starts.
    for (const { pin } of holds)
      if (pin.target.isOnPartner && time < pin.start) this.found.delete(pin);
  }

  /**
   * Finds where the limbs are at the starts of those of `pins` that have no position. The other
   * limbs' pins count, and so does one that still holds the same limb.
   */
  private findSpots(pins: readonly Pin[]): void {
    const { found, ranks, scratch } = this;
    const isPlaced = (pin: Pin): boolean => pin.position !== undefined || found.has(pin);
    // Each may wait for the pin before it, in a chain that is too long to recurse along.
    const pending = [...pins];
    for (let pin = pending.at(-1); pin; pin = pending.at(-1)) {
      if (isPlaced(pin)) {
        pending.pop();
        continue;
      }
      const { start, limb, rotation } = pin;
      const rank = ranks.get(pin) ?? 0;
      const others = this.holdsAt(start, (other) => {
        const isEarlier = (ranks.get(other) ?? 0) < rank;
        if (other.limb !== limb) return isEarlier || other.position !== undefined;
        return isEarlier && endOf(other) > start - EPSILON_SECONDS;
      });
      const waitsFor = others.find((other) => !isPlaced(other.pin));
      if (waitsFor) {
        pending.push(waitsFor.pin);
        continue;
      }
      this.context.before(scratch, start);
      this.solve(scratch, start, others);
      const spot = this.frameOf(pin).invert().multiply(this.endFrame(limb));
      found.set(pin, {
        position: new Vector3().setFromMatrixPosition(spot),
        rotation: rotation ?? new Quaternion().setFromRotationMatrix(spot),
      });
    }
  }

  private solve(pose: Pose, time: number, holds: readonly Hold[]): void {
    this.read(pose, time);
    const goals = new Map(holds.map((hold) => [hold, this.goalOf(hold)]));
    const isOwn = ({ pin }: Hold): boolean => pin.target.node !== undefined;
    const pulling = (some: readonly Hold[]): LimbGoal[] =>
      some.flatMap((hold) => {
        const weight = hold.weight * this.pullShare(hold, holds);
        const goal = goals.get(hold);
        return goal && weight > 0 ? [{ ...goal, weight }] : [];
      });
    // A goal on the character's own body is not known until the rest is posed, so that is tried out.
    if (pulling(holds.filter(isOwn)).length > 0) {
      const untouched = createPose(this.context.rig);
      copyPose(untouched, pose);
      this.pose(pose, holds, pulling(holds.filter((hold) => !isOwn(hold))));
      for (const hold of holds.filter(isOwn)) goals.set(hold, this.goalOf(hold));
      copyPose(pose, untouched);
      this.reacher.read(pose);
    }
    this.pose(pose, holds, pulling(holds));
  }

  /** Moves the hips and the spine for `pulls`, and then each limb, after those that it is held to. */
  private pose(pose: Pose, holds: readonly Hold[], pulls: readonly LimbGoal[]): void {
    const { reacher } = this;
    const { body } = this.context;
    const feet = pulls.filter(({ limb }) => !limb.isArm);
    const hands = pulls.filter(({ limb }) => limb.isArm);
    if (body !== undefined) reacher.shiftHips(pose, body, feet);
    reacher.lean(pose, hands);
    const waiting = new Set(holds.map(({ pin }) => pin.limb));
    const place = (limb: LimbChain): void => {
      waiting.delete(limb);
      const own = holds.filter(({ pin }) => pin.limb === limb);
      for (const other of waiting) if (own.some(({ pin }) => isOn(pin, other))) place(other);
      reacher.reach(
        pose,
        own.map((hold) => this.goalOf(hold)),
      );
    };
    for (const limb of waiting) place(limb);
  }

  /** How far the hips or the spine can help a pin: not at all, if its target moves with them. */
  private pullShare({ pin }: Hold, holds: readonly Hold[]): number {
    const movesAlong = (each: Pin): boolean =>
      each.limb.isArm ? this.ridesSpine.has(each) : each.target.node !== undefined;
    if (!movesAlong(pin)) return 1;
    return holds
      .filter((other) => isOn(pin, other.pin.limb) && !movesAlong(other.pin))
      .reduce((sum, { weight }) => sum + weight, 0);
  }

  private read(pose: Pose, time: number): void {
    this.time = time;
    this.reacher.read(pose);
  }

  private spotOf(pin: Pin): Spot {
    return (
      this.found.get(pin) ?? { position: pin.position ?? new Vector3(), rotation: pin.rotation }
    );
  }

  private goalOf({ pin, weight }: Hold): LimbGoal {
    const frame = this.frameOf(pin);
    const { position, rotation } = this.spotOf(pin);
    return {
      limb: pin.limb,
      position: position.clone().applyMatrix4(frame),
      rotation: rotation && new Quaternion().setFromRotationMatrix(frame).multiply(rotation),
      weight,
    };
  }

  private frameOf({ target }: Pin): Matrix4 {
    return target.locate(new Matrix4(), this.reacher.world, this.time);
  }

  private endFrame({ end, axes }: LimbChain): Matrix4 {
    return gripFrame(new Matrix4(), { node: end, axes }, this.reacher.world);
  }
}

/** Whether a pin's target moves with `limb`. */
function isOn({ target }: Pin, limb: LimbChain): boolean {
  return target.node !== undefined && limb.carries[target.node] === 1;
}
