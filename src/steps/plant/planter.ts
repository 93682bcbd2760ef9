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
import type { PoseAt, PoseStep } from '../step';
import { type Crouch, DROP_FRAMES, dropFor, planCrouch } from './crouch';
import { FootPlan } from './foot-plan';
import { Footing } from './footing';
import { GRID_RATE, memoized } from './grid';
import { limitGoal, placeFoot } from './place-foot';
import { unplantedLeg } from './reach';
import { type FootGoal, solveLeg } from './solve-leg';

const goal: FootGoal = { target: new Vector3(), turn: new Quaternion(), drop: 0, strength: 1 };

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
  private readonly crouchAt: (frame: number) => Crouch;
  /** The blend is not asked about anything before this time, nor any foot pinned before this frame. */
  private earliest = { time: 0, frame: 0 };
  /** How the plan that this one resumed differed from it then. It eases away. */
  private handover?: { time: number; drop: number; shifts: Vector3[] };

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
    const timeOf = (frame: number): number => Math.max(frame / GRID_RATE, this.earliest.time);
    const pose = createPose(rig);
    const gridReader = new LegReader(rig, legs);
    const unplantedAt = memoized((frame) => {
      blendAt(pose, timeOf(frame));
      gridReader.read(pose);
      return legs.both.map((leg) => unplantedLeg(gridReader.world, leg));
    });
    const downAt = memoized((frame) =>
      this.footings.map((footing) =>
        frame < this.earliest.frame ? [false, false] : [...footing.at(timeOf(frame)).down],
      ),
    );
    const forHeels = dropFor(
      (frame) => Math.max(...this.plans.map((plan) => plan.dropForHeel(frame))),
      legs.metres,
    );
    this.plans = legs.both.map(
      (leg, i) =>
        new FootPlan(
          leg,
          (frame, part) => downAt(frame)[i][part],
          (frame) => unplantedAt(frame)[i],
          forHeels,
        ),
    );
    this.crouchAt = planCrouch(legs, this.plans, unplantedAt);
  }

  /** How far the body is lowered on the frame of the grid that is nearest to `time`, in metres. */
  dropAt(time: number): number {
    const strength = this.strengthAt(time);
    return strength && strength * this.crouchAt(Math.round(time * GRID_RATE)).drop;
  }

  apply(pose: Pose, time: number): void {
    const { rig, legs, reader } = this;
    const strength = this.strengthAt(time);
    if (strength === 0) return;
    const frame = Math.floor(time * GRID_RATE + 1e-9);
    const t = Math.max(0, time * GRID_RATE - frame);
    const fading = this.handoverLeft(time);
    const from = this.crouchAt(frame);
    const to = this.crouchAt(frame + 1);
    goal.strength = strength;
    goal.drop = strength * lerp(from.drop, to.drop, t) + fading * (this.handover?.drop ?? 0);
    reader.read(pose);
    for (const [i, leg] of legs.both.entries()) {
      placeFoot(goal, reader.world, leg, from.feet[i], to.feet[i], t);
      if (this.handover) goal.target.addScaledVector(this.handover.shifts[i], fading);
      limitGoal(goal, reader.world, leg);
      solveLeg(pose, rig, reader.world, leg, goal);
    }
    const parent = 16 * parentEntry(rig, legs.body);
    moveInWorld(pose.positions, 3 * legs.body, reader.world.matrices, parent, 0, -goal.drop, 0);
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
    const shifts = this.crouchAt(frame).feet.map((is, i) => {
      const was = earlier.crouchAt(frame).feet[i];
      if (is.pins.some(Boolean) && was.pins.some(Boolean)) return new Vector3();
      const shift = was.shift.clone().sub(is.shift);
      return earlier.handover ? shift.addScaledVector(earlier.handover.shifts[i], left) : shift;
    });
    const dropped = earlier.crouchAt(frame).drop + left * (earlier.handover?.drop ?? 0);
    const drop = dropped - this.crouchAt(frame).drop;
    this.handover = { time, drop, shifts };
  }

  /** Planting is at full strength while its strips have half the weight or more, enough to pin a foot. */
  private strengthAt(time: number): number {
    const [left, right] = this.footings;
    return smoothstep(Math.min(1, 2 * Math.max(left.at(time).weight, right.at(time).weight)));
  }

  private handoverLeft(time: number): number {
    const frames = this.handover ? (time - this.handover.time) * GRID_RATE : Infinity;
    return 1 - smoothstep(clamp(frames / DROP_FRAMES, 0, 1));
  }
}
