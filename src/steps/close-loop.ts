import { type Clip, sampleClip, WIDTH } from '../rig/clip';
import { copyPose, createPose, type Pose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import { closeCurve } from '../solve/seam';
import type { ClosedLoop, PoseStep } from './step';

const SPREAD_SECONDS = 0.5;

/**
 * Plays a stretch of the timeline as a loop: its last frame becomes its first, and it leaves that
 * frame as fast as it arrives. Half of the mismatch is spread over each end. It is a `body` step,
 * so that append bones, constraints and hair follow the corrected body.
 *
 * `recording` is the body from `start` on, with linear keys and without its travel, and is changed
 * in place. `travel` puts that back, for a time in the recording.
 */
export function closeLoop(
  rig: Rig,
  recording: Clip,
  start: number,
  travel: (pose: Pose, seconds: number) => void,
): PoseStep {
  for (const { channel, times, values } of recording.tracks) {
    const width = WIDTH[channel];
    const kind = { isRotation: channel === 'rotation', isWeight: channel === 'morph' };
    closeCurve(
      { values, offset: 0, stride: width, width, ...kind },
      { times, from: times[0], to: times[times.length - 1], spreadSeconds: SPREAD_SECONDS },
    );
  }
  const rest = createPose(rig);
  return {
    phase: 'body',
    overwrites: true,
    apply(pose, time) {
      copyPose(pose, rest);
      sampleClip(pose, recording, time - start);
      travel(pose, time - start);
    },
  };
}

/** `closing`, and then the steps that put back what it disturbs of the work of `steps`. */
export function withRestoring(
  closing: PoseStep,
  steps: readonly PoseStep[],
  { start, end, keepsTravel }: Pick<ClosedLoop, 'start' | 'end' | 'keepsTravel'>,
): PoseStep[] {
  const spreadSeconds = Math.min(SPREAD_SECONDS, (end - start) / 2);
  const loop = { start, end, spreadSeconds, keepsTravel, poseAt: closing.apply };
  return [closing, ...steps.flatMap((step) => step.afterClosing?.(loop) ?? [])];
}
