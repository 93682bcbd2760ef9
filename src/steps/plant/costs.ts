import { Vector3 } from 'three';
import { clamp, smoothstep } from '../../rig/math';
import { LegState } from './leg-state';
import type { PlannedFoot } from './planned-foot';
import { ownBend } from './unplanted';

/** What a move costs, for each square metre. The hips come cheap, so that the knees keep their bend. */
export const COSTS = {
  bending: 3,
  straightening: 1.4,
  rise: 0.02,
  lift: 0.6,
  swing: 0.05,
  /** These two stand for constraints: a standing leg ends at its foot, and a seat is not moved. */
  standing: 1e5,
  seated: 100,
};
/** A jolt is the second difference, from frame to frame, of what planting does to a joint. */
export const JOLT_COSTS = { knee: 130, hip: 500, heel: 120 };
/** A kink is that of the joint's whole path at 30 frames a second, less the clip's own. */
export const KINK_COSTS = { knee: 1000, hip: 250 };

/** In leg lengths: a kink that is free, and how far a radian of bend or lift takes the knee or heel. */
export const SLIGHT_KINK = 0.006;
export const KNEE_LEVER = 0.25;
export const HEEL_LEVER = 0.17;
/** Past this, the cost of moving the hips grows as the fourth power. */
export const FAR_RISE = 0.03;
/** Hips are seated from the first of these heights down, and free from the second. */
const SEATED = [0.3, 0.5];

/** A knee keeps the first of these bends, in radians, and half of its own up to the second. */
export const LEAST_BEND = 0.01;
const SOFT_BEND = 0.05;

/** A lift costs this many times more in a foot that is far in time from standing on its ball. */
export const NEEDLESS_LIFT = 30;

/** One leg's terms on one frame. `reset` readies them for another. */
export class Terms extends LegState {
  /** The slope of the cost against the knee's move. */
  readonly kneeSlope = new Vector3();
  /** What kinks add to the cost of a jolt here, once they have been met. */
  kneeKinked = false;
  hipKinked = false;
  kneeJoltCost = JOLT_COSTS.knee;
  hipJoltCost = JOLT_COSTS.hip;
  /** How hard the foot pulls the leg straight. */
  pull = 0;

  foot!: PlannedFoot;
  riseCost = 0;
  leastBend = 0;

  reset(foot: PlannedFoot, legMetres: number): this {
    this.foot = foot;
    this.riseCost = riseCost(foot.unplanted.hip.y / legMetres);
    this.leastBend = LEAST_BEND + Math.min(SOFT_BEND, ownBend(foot.unplanted) / 2);
    this.kneeKinked = this.hipKinked = false;
    this.kneeJoltCost = JOLT_COSTS.knee;
    this.hipJoltCost = JOLT_COSTS.hip;
    this.pull = 0;
    return this;
  }
}

function riseCost(hipHeight: number): number {
  const free = smoothstep(clamp((hipHeight - SEATED[0]) / (SEATED[1] - SEATED[0]), 0, 1));
  return COSTS.seated * (COSTS.rise / COSTS.seated) ** free;
}
