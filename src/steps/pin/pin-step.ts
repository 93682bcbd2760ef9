import { Quaternion, Vector3 } from 'three';
import { EPSILON_SECONDS } from '../../base/time';
import { type LimbChain, type LimbEnd, limbsOf, spineOf } from '../../rig/limbs';
import { clamp, smoothstep } from '../../rig/math';
import { createPose, type Pose } from '../../rig/pose';
import { jointsOf } from '../../solve/reach/reacher';
import type { ClosedLoop, KeyedChannels, PoseAt, PoseStep } from '../step';
import type { Target } from '../target';
import { endOf, inSequence, type Sequenced, type Timed, weightsAt } from '../timed';
import { type HeldBody, type Hold, HoldSolver, type Spot } from './holds';
import { keepsSeam } from './seam';

export interface PlannedPin extends Timed, Partial<Spot> {
  limb: LimbChain;
  target: Target;
  /** The same for the same pin in a later plan. */
  key: string;
}

export interface PinContext extends HeldBody {
  /** The body with no pins. */
  before: PoseAt;
}

/** How many metres a limb is from its pin, and the ways from its first joint to the other two. */
export interface HeldLimb {
  miss: number;
  middle: Vector3;
  end: Vector3;
}

/** `rank` is its place in time order, among the pins of all limbs. */
type Pin = Sequenced<PlannedPin & { rank: number }>;

/** Holds hands and feet to their targets. */
export class PinStep implements PoseStep {
  readonly phase = 'body';
  readonly followsTargets = true;
  /** Each limb's pins. */
  private readonly sequences: Pin[][];
  /** A pin with no position has no spot until one is found for it. */
  private readonly spots = new Map<Pin, Spot>();
  private readonly solver: HoldSolver;
  private readonly scratch: Pose;

  constructor(
    private readonly context: PinContext,
    planned: readonly PlannedPin[],
  ) {
    const pins = planned
      .toSorted((a, b) => a.start - b.start)
      .map((pin, rank) => ({ ...pin, rank }));
    this.sequences = limbsOf(context.rig).map((limb) =>
      inSequence(pins.filter((pin) => pin.limb === limb)),
    );
    for (const pin of this.sequences.flat())
      if (pin.position) this.spots.set(pin, { position: pin.position, rotation: pin.rotation });
    this.solver = new HoldSolver(
      context,
      pins.map(({ target }) => target),
    );
    this.scratch = createPose(context.rig);
  }

  apply(pose: Pose, time: number): void {
    const holds = this.holdsAt(time);
    if (holds.length > 0) this.solver.solve(pose, time, holds);
    // In live play, an event may yet change where a partner will be when the pin starts.
    for (const { pin } of holds)
      if (pin.target.isOnPartner && !pin.position && time < pin.start) this.spots.delete(pin);
  }

  /** The limbs that are held in full. `bodyAt` includes this step. */
  heldAt(time: number, bodyAt: PoseAt): Partial<Record<LimbEnd, HeldLimb>> {
    const { solver, scratch } = this;
    const holds = this.holdsAt(time).filter(({ weight }) => weight === 1);
    if (holds.length === 0) return {};
    bodyAt(scratch, time);
    solver.read(scratch, time);
    const held = holds.map((hold): [LimbEnd, HeldLimb] => {
      const [start, middle, end] = solver.jointsOf(hold.limb);
      const miss = end.distanceTo(solver.goalOf(hold).position);
      return [hold.limb.role, { miss, middle: middle.sub(start), end: end.sub(start) }];
    });
    return Object.fromEntries(held);
  }

  markKeyed({ rotation, position }: KeyedChannels): void {
    const { rig, body } = this.context;
    const legs = limbsOf(rig).filter(({ isArm }) => !isArm);
    for (const limb of new Set(this.sequences.flat().map((pin) => pin.limb))) {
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
    const same = new Map(earlier.sequences.flat().map((pin) => [pin.key, pin]));
    for (const pin of this.sequences.flat()) {
      const was = same.get(pin.key);
      const isUnderWay = pin.start < since && pin.until + pin.fadeOut >= since;
      if (was && isUnderWay && !pin.position) this.spots.set(pin, earlier.spotOf(was));
    }
  }

  /** Closing a loop moves the limbs. A pin that would open it again lets go near the seam. */
  afterClosing({ start, end, spreadSeconds, keepsTravel, poseAt }: ClosedLoop): PoseStep {
    const { solver, scratch } = this;
    const [first, last] = [start, end].map((time) => {
      const holds = this.holdsAt(time);
      poseAt(scratch, time);
      solver.read(scratch, time);
      return new Map(
        holds.map((hold) => [
          hold.pin,
          { goal: solver.goalOf(hold), now: solver.endFrame(hold.limb) },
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
        const holds = this.holdsAt(time)
          .map((hold) => ({
            ...hold,
            weight: hold.weight ** 2 * (opensSeam(hold.pin) ? clear : 1),
          }))
          .filter(({ weight }) => weight > 0);
        if (holds.length > 0) solver.solve(pose, time, holds);
      },
    };
  }

  private holdsAt(time: number, sequences = this.sequences): (Hold & { pin: Pin })[] {
    return sequences
      .flatMap((sequence) => weightsAt(sequence, time))
      .map(([pin, weight]) => ({
        pin,
        limb: pin.limb,
        target: pin.target,
        spot: this.spotOf(pin),
        weight,
      }));
  }

  /** For a pin with no position, it finds where the limb is at the start. */
  private spotOf(wanted: Pin): Spot {
    const { spots, solver, scratch } = this;
    // Each may wait for the pin before it, in a chain that is too long to recurse along.
    const pending: Pin[] = [];
    let spot = spots.get(wanted);
    while (!spot) {
      const pin = pending.at(-1) ?? wanted;
      const others = this.sequences.map((sequence) =>
        sequence.filter((other) => bearsOn(other, pin)),
      );
      const unplaced = others
        .flatMap((sequence) => weightsAt(sequence, pin.start))
        .find(([other]) => !spots.has(other));
      if (unplaced) {
        pending.push(unplaced[0]);
        continue;
      }
      this.context.before(scratch, pin.start);
      solver.solve(scratch, pin.start, this.holdsAt(pin.start, others));
      const found = solver.frameOf(pin.target).invert().multiply(solver.endFrame(pin.limb));
      spots.set(pin, {
        position: new Vector3().setFromMatrixPosition(found),
        rotation: pin.rotation ?? new Quaternion().setFromRotationMatrix(found),
      });
      pending.pop();
      spot = spots.get(wanted);
    }
    return spot;
  }
}

/**
 * Whether `other` counts in finding where the limb of `pin` is at its start. Of the same limb, only
 * a pin that still holds does.
 */
function bearsOn(other: Pin, pin: Pin): boolean {
  const isEarlier = other.rank < pin.rank;
  if (other.limb !== pin.limb) return isEarlier || other.position !== undefined;
  return isEarlier && endOf(other) > pin.start - EPSILON_SECONDS;
}
