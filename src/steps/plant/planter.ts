import { Quaternion, Vector3 } from 'three';
import type { ScheduledLayer } from '../../blend/schedule';
import { moveInWorld } from '../../rig/carry';
import type { Feet } from '../../rig/contacts';
import type { Legs } from '../../rig/legs';
import { clamp, lerp, smoothstep } from '../../rig/math';
import { createPose, type Pose } from '../../rig/pose';
import type { Rig } from '../../rig/rig';
import { parentEntry } from '../../rig/world';
import { LegReader } from '../../solve/leg-reader';
import type { KeyedChannels, PoseAt, PoseStep } from '../step';
import { FootPlan } from './foot-plan';
import { Footing } from './footing';
import { GRID_RATE, memoized } from './grid';
import { aimFoot, type FootGoal, placeFoot } from './place-foot';
import { type Posture, planPostures, SOLE_GIVE } from './posture';
import { type Sole, soleOf } from './sole';
import { type Touches, touchesOnGrid } from './touches';
import { unplantedLeg } from './unplanted';

/** In live play, what a new plan does differently eases in over this many frames. */
const HANDOVER_FRAMES = 12;

const AIRBORNE = [false, false];

const goal: FootGoal = {
  target: new Vector3(),
  turn: new Quaternion(),
  room: 0,
  rise: 0,
  strength: 1,
};

/** None if no strip has `plantFeet`, or the rig has no feet. `blendAt` is the unplanted pose. */
export function plantingSteps(
  rig: Rig,
  layers: readonly ScheduledLayer[],
  feet: Feet | undefined,
  blendAt: PoseAt,
): Planter[] {
  const isWanted = layers.some(({ layer }) => layer.strips.some(({ plantFeet }) => plantFeet));
  return feet && isWanted ? [new Planter(rig, feet, layers, blendAt)] : [];
}

/**
 * Pins the feet of strips with `plantFeet`, and keeps them above the floor.
 *
 * Corrections are worked out on a fixed grid from the unplanted blend, lazily and only near the time
 * that is asked for. So they are the same in any seek order, and cost nothing to compile.
 */
export class Planter implements PoseStep {
  readonly phase = 'body';
  private readonly legs: Legs;
  private readonly reader: LegReader;
  private readonly footings: Footing[];
  private readonly plans: FootPlan[];
  private readonly soles: Sole[];
  private readonly postureAt: (frame: number) => Posture;
  /** The blend is not asked about anything before this time, nor any foot pinned before this frame. */
  private earliest = { time: 0, frame: 0 };
  /** How the plan that this one resumed differed from it then. It eases away. */
  private handover?: { time: number; rise: number; shifts: Vector3[] };

  constructor(
    private readonly rig: Rig,
    feet: Feet,
    layers: readonly ScheduledLayer[],
    blendAt: PoseAt,
  ) {
    const { legs } = feet;
    this.legs = legs;
    this.reader = new LegReader(rig, legs);
    this.footings = legs.both.map((leg) => new Footing(feet, layers, leg, (s) => s.plantFeet));
    this.soles = legs.both.map((leg) => soleOf(rig, leg));
    const timeOf = (frame: number): number => Math.max(frame / GRID_RATE, this.earliest.time);
    const pose = createPose(rig);
    const gridReader = new LegReader(rig, legs);
    const unplantedAt = memoized(
      (frame) => {
        blendAt(pose, timeOf(frame));
        gridReader.read(pose);
        return legs.both.map((leg, i) => unplantedLeg(pose, gridReader.world, leg, this.soles[i]));
      },
      { isSlow: true },
    );
    const isPlanted = memoized((frame) => this.strengthAt(timeOf(frame)) > 0);
    const touchesOf = (footing: Footing): Touches =>
      touchesOnGrid(
        (frame) => (frame < this.earliest.frame ? AIRBORNE : footing.at(timeOf(frame)).down),
        (frame) => frame >= this.earliest.frame && isPlanted(frame),
      );
    this.plans = legs.both.map(
      (leg, i) =>
        new FootPlan(
          leg,
          this.soles[i],
          touchesOf(this.footings[i]),
          (frame) => unplantedAt(frame)[i],
        ),
    );
    this.postureAt = planPostures(
      legs,
      (frame) => this.plans.map((plan) => plan.at(frame)),
      isPlanted,
      () => Math.floor(this.earliest.time * GRID_RATE),
    );
  }

  /** How far the body is lowered on the frame of the grid that is nearest to `time`, in metres. */
  dropAt(time: number): number {
    const strength = this.strengthAt(time);
    return strength && -strength * this.postureAt(Math.round(time * GRID_RATE)).rise;
  }

  apply(pose: Pose, time: number): void {
    const { rig, legs, reader } = this;
    const strength = this.strengthAt(time);
    if (strength === 0) return;
    const frame = Math.floor(time * GRID_RATE + 1e-9);
    const t = Math.max(0, time * GRID_RATE - frame);
    const fading = this.handoverLeft(time);
    const from = this.postureAt(frame);
    const to = this.postureAt(frame + 1);
    goal.strength = strength;
    goal.rise = strength * lerp(from.rise, to.rise, t) + fading * (this.handover?.rise ?? 0);
    reader.read(pose);
    const give = SOLE_GIVE * legs.metres;
    let sunk = 0;
    for (const [i, leg] of legs.both.entries()) {
      aimFoot(goal, reader.world, leg, from.feet[i], to.feet[i], t);
      if (this.handover) goal.target.addScaledVector(this.handover.shifts[i], fading);
      sunk = Math.max(sunk, placeFoot(pose, rig, reader.world, leg, this.soles[i], goal, give));
    }
    const parent = 16 * parentEntry(rig, legs.body);
    const rise = goal.rise + sunk;
    moveInWorld(pose.positions, 3 * legs.body, reader.world.matrices, parent, 0, rise, 0);
  }

  markKeyed({ rotation, position }: KeyedChannels): void {
    position[this.legs.body] = 1;
    for (const [i, { hip, knee, ankle, isJointed }] of this.legs.both.entries()) {
      for (const node of [hip, knee, ankle, this.soles[i].toes ?? ankle]) rotation[node] = 1;
      if (!isJointed) position[ankle] = 1;
    }
  }

  /**
   * Corrections look ahead, so two plans that agree up to `time` may not agree on them. Feet that
   * are down stay where the earlier planter pinned them, and other differences ease away.
   */
  resume(steps: readonly PoseStep[], since: number, time: number): void {
    const earlier = steps.find((step) => step instanceof Planter);
    const frame = Math.floor(time * GRID_RATE + 1e-9);
    this.earliest = { time: since, frame };
    if (!earlier) return;
    for (const [i, { anchors }] of this.plans.entries()) {
      anchors.inherit(frame, earlier.plans[i].anchors.at(frame));
    }
    const left = earlier.handoverLeft(time);
    const shifts = this.postureAt(frame).feet.map((is, i) => {
      const was = earlier.postureAt(frame).feet[i];
      if (is.pins.some(Boolean) && was.pins.some(Boolean)) return new Vector3();
      const shift = was.shift.clone().sub(is.shift);
      return earlier.handover ? shift.addScaledVector(earlier.handover.shifts[i], left) : shift;
    });
    const risen = earlier.postureAt(frame).rise + left * (earlier.handover?.rise ?? 0);
    const rise = risen - this.postureAt(frame).rise;
    this.handover = { time, rise, shifts };
  }

  /** Planting is at full strength while its strips have half the weight or more, enough to pin a foot. */
  private strengthAt(time: number): number {
    const [left, right] = this.footings;
    return smoothstep(Math.min(1, 2 * Math.max(left.at(time).weight, right.at(time).weight)));
  }

  private handoverLeft(time: number): number {
    const frames = this.handover ? (time - this.handover.time) * GRID_RATE : Infinity;
    return 1 - smoothstep(clamp(frames / HANDOVER_FRAMES, 0, 1));
  }
}
