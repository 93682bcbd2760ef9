import { frameTimes } from '../base/time';
import type { Marker } from '../project/schema';
import type { Evaluator } from '../runtime/evaluator';
import { type ExportRange, onTimeline } from './export-range';
import { describeRange } from './metadata';
import { findCarriers } from './root/carriers';
import { findRootMotion, type RootMotion } from './root/motion';
import { placeSegment } from './root/place';
import { createSlant } from './root/slant';
import type { Motion } from './root/trace';
import { exportTimes } from './sample';
import type { ExportSegment } from './writer';

export type PoseSource = Pick<Evaluator, 'rig' | 'keyed' | 'poseAt' | 'blendAt'>;

export interface ExportTiming {
  fps: number;
  fixedRate?: boolean;
}

/** The clips to export from one evaluator. */
export interface ExportPlan {
  evaluator: PoseSource | Evaluator;
  ranges: ExportRange[];
  timing: ExportTiming;
  markers?: readonly Marker[];
}

/** How a range is played, if not as the plan's evaluator has it. */
export interface Playback {
  /** With the range's loop closed, or with hair and cloth. */
  source: PoseSource;
  physics: boolean;
  /** The root motion that the loop was closed around. */
  root?: RootMotion;
}

/** The blend over one range, for finding its root motion. */
export function motionOf(source: PoseSource | Evaluator, range: ExportRange): Motion {
  const slantAt = 'compiled' in source ? createSlant(source) : () => 0;
  return {
    rig: source.rig,
    keyed: source.keyed,
    durationSeconds: range.end - range.start,
    blendAt: (out, time) => source.blendAt(out, onTimeline(range, time)),
    slantAt: (time) => slantAt(onTimeline(range, time)),
    steeringAt: (time) =>
      'compiled' in source ? source.blender.root.steeringAt(onTimeline(range, time)) : undefined,
  };
}

/** Makes the segment for one range of a plan, with the range's settings applied. */
export function createSegment(
  { evaluator, timing, markers = [] }: Omit<ExportPlan, 'ranges'>,
  range: ExportRange,
  { source, physics, root }: Playback = { source: evaluator, physics: false },
): ExportSegment {
  const { fps, fixedRate } = timing;
  const durationSeconds = range.end - range.start;
  const motion = motionOf(evaluator, range);
  const rootMotion = (): RootMotion => (root ??= findRootMotion(motion, range));
  const segment: ExportSegment = {
    name: range.name,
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
    metadata: () =>
      describeRange('compiled' in evaluator ? evaluator : undefined, markers, range, rootMotion()),
  };
  if (range.root === 'hips' && !range.recentre && range.keepHeading) return segment;
  return placeSegment(segment, range, rootMotion(), findCarriers(motion));
}
