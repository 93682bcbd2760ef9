import { EPSILON_SECONDS, frameTimes } from '../base/time';
import type { NamedRange } from '../project/schema';
import type { Pose } from '../rig/pose';
import type { Evaluator } from '../runtime/evaluator';
import { exportTimes } from './sample';
import { createShifter, findRootTravel } from './travel';
import type { ExportSegment } from './writer';

export type PoseSource = Pick<Evaluator, 'rig' | 'keyed' | 'poseAt' | 'blendAt'>;

/** One clip of an export. */
export interface ExportRange extends NamedRange {
  recentre: boolean;
  /** Whether it ends just before `end`, to omit the first pose of a strip that starts there. */
  endsEarly: boolean;
}

export interface ExportTiming {
  fps: number;
  fixedRate?: boolean;
}

/** The clips to export from one evaluator. */
export interface ExportPlan {
  evaluator: PoseSource | Evaluator;
  ranges: ExportRange[];
  timing: ExportTiming;
}

/** Just enough that a strip which starts at the range's end has not started yet. */
const EARLY_SECONDS = 2.5 * EPSILON_SECONDS;

/** Converts a time in a range to a time on the timeline. Past its end, a range holds. */
export function onTimeline({ start, end, endsEarly }: ExportRange, time: number): number {
  return Math.min(start + time, endsEarly ? Math.max(start, end - EARLY_SECONDS) : end);
}

/** Makes the segment for one range of a motion, with the range's settings applied. */
export function createSegment(
  source: PoseSource,
  range: ExportRange,
  timing: ExportTiming,
  physics = false,
): ExportSegment {
  const { name, start, end } = range;
  const { fps, fixedRate } = timing;
  const durationSeconds = end - start;
  const segment: ExportSegment = {
    name,
    rig: source.rig,
    durationSeconds,
    fps,
    times: fixedRate
      ? frameTimes(durationSeconds, fps).map((_, frame) => frame / fps)
      : exportTimes(durationSeconds, fps),
    keyed: source.keyed,
    physics,
    poseAt: (out, time) => source.poseAt(out, onTimeline(range, time)),
    blendAt: (out, time) => source.blendAt(out, onTimeline(range, time)),
  };
  return placed(segment, range);
}

/** Removes the root's travel, or only its starting offset. Sway and height are kept. */
function placed(segment: ExportSegment, { root, recentre }: ExportRange): ExportSegment {
  if (root === 'hips' && !recentre) return segment;
  const { carriers, travelAt } = findRootTravel(segment);
  const shift = createShifter(segment.rig, carriers);
  const taken = new Float64Array(3);
  if (recentre) travelAt(taken, 0);
  const shifted = (poseAt: ExportSegment['poseAt']) => (out: Pose, time: number) => {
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
    ...segment,
    poseAt: shifted(segment.poseAt),
    blendAt: shifted(segment.blendAt),
    rootTravel: root === 'node' ? { carriers, travelAt: left } : undefined,
  };
}
