import { EPSILON_SECONDS, frameTimes } from '../base/time';
import type { NamedRange } from '../project/schema';
import type { Pose } from '../rig/pose';
import type { Evaluator } from '../runtime/evaluator';
import { exportTimes } from './sample';
import { createShifter, findJourney } from './travel';
import type { Take } from './writer';

export type Actor = Pick<Evaluator, 'rig' | 'keyed' | 'poseAt' | 'blendAt'>;

/** One clip of an export. */
export interface Cut extends NamedRange {
  recentre: boolean;
  /** Whether it ends on its own last pose, and not on the first of whatever starts there. */
  endsEarly: boolean;
}

export interface Timing {
  fps: number;
  fixedRate?: boolean;
}

/** Just enough that what starts at the end does not count as having started. */
const EARLY_SECONDS = 2.5 * EPSILON_SECONDS;

/** The timeline's time for a time in a cut. Past its end, a cut holds. */
export function onTimeline({ start, end, endsEarly }: Cut, time: number): number {
  return Math.min(start + time, endsEarly ? Math.max(start, end - EARLY_SECONDS) : end);
}

/** Cuts a take out of a performance, and applies the cut's settings. */
export function createTake(actor: Actor, cut: Cut, timing: Timing, physics = false): Take {
  const { name, start, end, loop } = cut;
  const { fps, fixedRate } = timing;
  const durationSeconds = end - start;
  const take: Take = {
    name,
    rig: actor.rig,
    durationSeconds,
    fps,
    times: fixedRate
      ? frameTimes(durationSeconds, fps).map((_, frame) => frame / fps)
      : exportTimes(durationSeconds, fps),
    keyed: actor.keyed,
    loop,
    physics,
    poseAt: (out, time) => actor.poseAt(out, onTimeline(cut, time)),
    blendAt: (out, time) => actor.blendAt(out, onTimeline(cut, time)),
  };
  return placed(take, cut);
}

/** Takes away the travel, or only where it starts from. Sway and height stay. */
function placed(take: Take, { root, recentre }: Cut): Take {
  if (root === 'hips' && !recentre) return take;
  const { carriers, travelAt } = findJourney(take);
  const shift = createShifter(take.rig, carriers);
  const taken = new Float64Array(3);
  if (recentre) travelAt(taken, 0);
  const shifted = (poseAt: Take['poseAt']) => (out: Pose, time: number) => {
    poseAt(out, time);
    if (root === 'removed') travelAt(taken, time);
    shift(out, -taken[0], -taken[2]);
  };
  const left = (out: Float64Array, time: number): void => {
    travelAt(out, time);
    out[0] -= taken[0];
    out[2] -= taken[2];
  };
  return {
    ...take,
    poseAt: shifted(take.poseAt),
    blendAt: shifted(take.blendAt),
    journey: root === 'node' ? { carriers, travelAt: left } : undefined,
  };
}
