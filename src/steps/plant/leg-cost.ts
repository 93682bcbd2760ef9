import { Vector3 } from 'three';
import { HEEL } from '../../rig/legs';
import type { BandedSystem } from '../../solve/banded';
import { Barrier } from '../../solve/barrier';
import {
  COSTS,
  FAR_RISE,
  HEEL_LEVER,
  JOLT_COSTS,
  KINK_COSTS,
  KNEE_LEVER,
  NEEDLESS_LIFT,
  SLIGHT_KINK,
  Terms,
} from './costs';
import { BEND, LIFT, RISE, WAYS } from './leg-state';
import type { PlannedFoot } from './planned-foot';
import { ownBend } from './unplanted';

/** The unknowns of one frame: how far the hips rise, then each leg's bend and lift. */
export const UNKNOWNS = 5;
/** By leg, where each way of giving is among them. */
export const SLOTS = [
  [0, 1, 2],
  [0, 3, 4],
];

/** On each frame the knee does not lock, the heel only lifts, and a free foot clears the floor. */
const UNLOCKED = 0;
const LIFTED = 1;
const CLEAR = 2;
const BOUNDS = 3;
/** The barrier's start, in leg lengths and their square, and the softness left by each round. */
const FIRST_SLACK = 0.005;
const FIRST_SOFTNESS = 1e-4;
const HARDENING = 0.12;

/** A sole has corners, about which a lift would never settle. So each round damps it this much more. */
const FIRST_DAMPING = 0.01;
const DAMPING_GROWTH = 18;
/** The barrier and the damping stay as this many rounds have left them. */
const TIGHTENING_ROUNDS = 4;

/** The first guess keeps a knee's own bend, and rounding must not decide which side of it that is. */
const ROUNDING = 1e-6;

const own = new Vector3();
const change = new Vector3();

/** By leg. One run is solved at a time, and making these anew would take a fifth of that time. */
const spareTerms: Terms[][] = [[], []];

/** What giving way costs one leg over a run of frames, as its share of the Gauss–Newton equations. */
export class LegCost {
  private readonly frames: Terms[];
  private readonly slots: readonly number[];
  private readonly barrier: Barrier;
  private round = 0;
  private damping = FIRST_DAMPING;

  /** `unknowns` is where the solution stands, and `system` is solved for the step back from there. */
  constructor(
    feet: readonly PlannedFoot[],
    side: number,
    private readonly legMetres: number,
    private readonly unknowns: Float64Array,
    private readonly system: BandedSystem,
  ) {
    this.barrier = new Barrier(
      BOUNDS * feet.length,
      FIRST_SOFTNESS * legMetres ** 2,
      FIRST_SLACK * legMetres,
    );
    this.slots = SLOTS[side];
    const spare = spareTerms[side];
    while (spare.length < feet.length) spare.push(new Terms());
    this.frames = feet.map((foot, n) => spare[n].reset(foot, legMetres));
  }

  /** Adds its slope and its curvature to the system. */
  add(): void {
    const { frames } = this;
    for (let n = 0; n < frames.length; n++) {
      const terms = frames[n];
      terms.measure(terms.foot, this.given(n, RISE), this.given(n, BEND), this.given(n, LIFT));
      terms.kneeSlope.set(0, 0, 0);
    }
    // The first guess has kinks that tell nothing.
    if (this.round > 0) for (let n = 2; n < frames.length - 2; n++) this.weighKinks(n);
    for (let n = 1; n < frames.length - 1; n++) this.weighJolts(n);
    for (let n = 0; n < frames.length; n++) {
      this.addStrain(n);
      this.addKnee(n);
    }
  }

  /** Ends a round, before `step` is taken from the unknowns. */
  advance(step: Float64Array): void {
    const { frames, barrier } = this;
    for (let n = 0; n < frames.length; n++) {
      const { foot, overshootRates, slant, leastBend } = frames[n];
      let { overshoot } = frames[n];
      for (let way = 0; way < WAYS; way++)
        overshoot -= overshootRates[way] * step[this.slot(n, way)];
      const bend = this.given(n, BEND) - step[this.slot(n, BEND)];
      const lift = this.given(n, LIFT) - step[this.slot(n, LIFT)];
      barrier.advance(BOUNDS * n + UNLOCKED, KNEE_LEVER * this.legMetres * (bend - leastBend));
      if (!foot.isPinned[HEEL])
        barrier.advance(BOUNDS * n + LIFTED, HEEL_LEVER * this.legMetres * lift);
      if (foot.stands) frames[n].pull = Math.max(0, -COSTS.standing * overshoot);
      else barrier.advance(BOUNDS * n + CLEAR, foot.clearance + slant * overshoot);
    }
    if (this.round < TIGHTENING_ROUNDS) {
      barrier.softness *= HARDENING;
      this.damping *= DAMPING_GROWTH;
    }
    this.round++;
  }

  private slot(n: number, way: number): number {
    return UNKNOWNS * n + this.slots[way];
  }

  private given(n: number, way: number): number {
    return this.unknowns[this.slot(n, way)];
  }

  /**
   * Adds a kink's slope. It is three jolts in the ratio 1:2:1, so giving those its curvature gives
   * never too little, and keeps the band narrow.
   */
  private weighKinks(n: number): void {
    const { frames } = this;
    const before = frames[n - 2];
    const terms = frames[n];
    const after = frames[n + 2];
    secondDifference(
      own,
      before.foot.unplanted.knee,
      terms.foot.unplanted.knee,
      after.foot.unplanted.knee,
    );
    if (this.toExcess(secondDifference(change, before.knee, terms.knee, after.knee))) {
      this.spreadKneeSlope(n, 2, KINK_COSTS.knee);
      for (let k = -1; k <= 1 && !terms.kneeKinked; k++)
        frames[n + k].kneeJoltCost += (k ? 4 : 8) * KINK_COSTS.knee;
      terms.kneeKinked = true;
    }
    secondDifference(
      own,
      before.foot.unplanted.hip,
      terms.foot.unplanted.hip,
      after.foot.unplanted.hip,
    );
    if (this.toExcess(change.set(0, this.difference(n, RISE, 2), 0))) {
      this.spreadSlope(n, RISE, 2, KINK_COSTS.hip * change.y);
      for (let k = -1; k <= 1 && !terms.hipKinked; k++)
        frames[n + k].hipJoltCost += (k ? 4 : 8) * KINK_COSTS.hip;
      terms.hipKinked = true;
    }
  }

  /** Makes what is `added` to the clip's `own` kink into the part of their sum that is too much. */
  private toExcess(added: Vector3): boolean {
    const size = added.add(own).length();
    const excess = size - own.length() - SLIGHT_KINK * this.legMetres;
    if (excess > 0) added.multiplyScalar(excess / size);
    return excess > 0;
  }

  private weighJolts(n: number): void {
    const { frames } = this;
    secondDifference(change, frames[n - 1].knee, frames[n].knee, frames[n + 1].knee);
    this.spreadKneeSlope(n, 1, JOLT_COSTS.knee);
    this.spreadSlope(n, RISE, 1, JOLT_COSTS.hip * this.difference(n, RISE, 1));
    this.addJolt(n, RISE, frames[n].hipJoltCost);
    const heelCost = JOLT_COSTS.heel * (HEEL_LEVER * this.legMetres) ** 2;
    this.spreadSlope(n, LIFT, 1, heelCost * this.difference(n, LIFT, 1));
    this.addJolt(n, LIFT, heelCost);
  }

  private difference(n: number, way: number, apart: number): number {
    return this.given(n - apart, way) - 2 * this.given(n, way) + this.given(n + apart, way);
  }

  /** Shares the slope of a cost of `difference` among the three frames that it is taken from. */
  private spreadSlope(n: number, way: number, apart: number, slope: number): void {
    const { values } = this.system;
    values[this.slot(n - apart, way)] += slope;
    values[this.slot(n, way)] -= 2 * slope;
    values[this.slot(n + apart, way)] += slope;
  }

  /** Likewise for the knee's `change`. */
  private spreadKneeSlope(n: number, apart: number, cost: number): void {
    this.frames[n - apart].kneeSlope.addScaledVector(change, cost);
    this.frames[n].kneeSlope.addScaledVector(change, -2 * cost);
    this.frames[n + apart].kneeSlope.addScaledVector(change, cost);
  }

  /** Adds the curvature of a jolt in one of the unknowns. */
  private addJolt(n: number, way: number, cost: number): void {
    const { system } = this;
    const now = this.slot(n, way);
    const before = now - UNKNOWNS;
    const after = now + UNKNOWNS;
    system.add(before, before, cost);
    system.add(now, before, -2 * cost);
    system.add(now, now, 4 * cost);
    system.add(after, before, cost);
    system.add(after, now, -2 * cost);
    system.add(after, after, cost);
  }

  /** Adds the knee's jolts and kinks, which tie every way of giving to the two frames before. */
  private addKnee(n: number): void {
    const { frames, system } = this;
    const { kneeRates, kneeSlope } = frames[n];
    for (let back = Math.min(2, n); back >= 0; back--) {
      let tie = 0;
      const last = Math.min(frames.length - 2, n - back + 1);
      for (let centre = Math.max(1, n - 1); centre <= last; centre++) {
        tie +=
          (centre === n ? -2 : 1) * (centre === n - back ? -2 : 1) * frames[centre].kneeJoltCost;
      }
      const earlier = frames[n - back].kneeRates;
      for (let a = 0; a < WAYS; a++) {
        for (let b = 0; b < (back > 0 ? WAYS : a + 1); b++) {
          system.add(this.slot(n, a), this.slot(n - back, b), tie * kneeRates[a].dot(earlier[b]));
        }
      }
    }
    for (let way = 0; way < WAYS; way++)
      system.values[this.slot(n, way)] += kneeRates[way].dot(kneeSlope);
  }

  /** Adds what a frame costs by itself. */
  private addStrain(n: number): void {
    const { system, barrier, legMetres } = this;
    const { foot, overshoot, overshootRates, slant, pull, riseCost, leastBend } = this.frames[n];
    const rise = this.given(n, RISE);
    const far = (rise / (FAR_RISE * legMetres)) ** 2;
    this.addSpring(n, RISE, 1, riseCost * (1 + 3 * far), riseCost * (1 + far) * rise);

    const kneeLever = KNEE_LEVER * legMetres;
    const bent = kneeLever * (this.given(n, BEND) - ownBend(foot.unplanted));
    const bendCost = bent > ROUNDING * legMetres ? COSTS.bending : COSTS.straightening;
    const locking = barrier.slope(
      BOUNDS * n + UNLOCKED,
      kneeLever * (this.given(n, BEND) - leastBend),
    );
    // A leg under tension resists bending and rolling, which the rates alone do not show.
    const bendStiffness = bendCost + barrier.stiffness(BOUNDS * n + UNLOCKED) + pull / kneeLever;
    this.addSpring(n, BEND, kneeLever, bendStiffness, bendCost * bent + locking);

    const heelLever = HEEL_LEVER * legMetres;
    const lifted = heelLever * this.given(n, LIFT);
    if (!foot.isPinned[HEEL]) {
      const sinking = barrier.slope(BOUNDS * n + LIFTED, lifted);
      const liftCost = COSTS.lift * (1 + NEEDLESS_LIFT * foot.offBall);
      const liftStiffness =
        liftCost + this.damping + barrier.stiffness(BOUNDS * n + LIFTED) + pull / heelLever;
      this.addSpring(n, LIFT, heelLever, liftStiffness, liftCost * lifted + sinking);
    } else this.addSpring(n, LIFT, heelLever, COSTS.standing, COSTS.standing * lifted);

    let stiffness = foot.stands ? COSTS.standing : COSTS.swing;
    let slope = stiffness * overshoot;
    if (!foot.stands) {
      slope += slant * barrier.slope(BOUNDS * n + CLEAR, foot.clearance + slant * overshoot);
      stiffness += slant * slant * barrier.stiffness(BOUNDS * n + CLEAR);
    }
    for (let a = 0; a < WAYS; a++) {
      system.values[this.slot(n, a)] += slope * overshootRates[a];
      for (let b = 0; b <= a; b++) {
        system.add(
          this.slot(n, a),
          this.slot(n, b),
          stiffness * overshootRates[a] * overshootRates[b],
        );
      }
    }
  }

  /** Adds a cost of one unknown, with this stiffness and slope at the end of its `lever`. */
  private addSpring(n: number, way: number, lever: number, stiffness: number, slope: number): void {
    const slot = this.slot(n, way);
    this.system.add(slot, slot, lever * lever * stiffness);
    this.system.values[slot] += lever * slope;
  }
}

function secondDifference(out: Vector3, before: Vector3, now: Vector3, after: Vector3): Vector3 {
  return out.addVectors(before, after).addScaledVector(now, -2);
}
