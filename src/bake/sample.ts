import { LIMITS } from '../base/limits';
import { InputError } from '../base/problem';
import { text } from '../base/text';
import { frameTimes } from '../base/time';
import { eyeNodes } from '../bind/face/gaze';
import {
  CHANNELS,
  type Channel,
  channelValues,
  movesNode,
  repeated,
  type Track,
  WIDTH,
} from '../rig/clip';
import { alignHemispheres } from '../rig/math';
import { createPose, type Pose } from '../rig/pose';
import type { Evaluator } from '../runtime/evaluator';
import { FRAMES_PER_REPORT, type OnProgress } from './progress';
import type { ExportSegment } from './writer';

/** A change from rest that is smaller than this is rounding, and not motion. */
const STILL = 1e-7;

/** The times of an export's frames, both ends included, distinct even as float32. */
export function exportTimes(durationSeconds: number, fps: number): Float64Array {
  const times = frameTimes(durationSeconds, fps);
  return times.filter((time, i) => Math.fround(time) !== Math.fround(times[i + 1]));
}

type TargetFilter = (channel: Channel, target: number) => boolean;

/**
 * Samples a motion with a key at each of `times`. It makes a track for whatever is keyed or leaves
 * its rest value, as append bones and constraints do. All tracks share `times`. Morph groups and
 * expressions are not resolved.
 */
export function samplePoses(
  { rig, keyed, poseAt }: Pick<Evaluator, 'rig' | 'keyed' | 'poseAt'>,
  times: Float64Array,
  onProgress?: OnProgress,
  isWanted: TargetFilter = () => true,
): Track[] {
  const pose = createPose(rig);
  const budget = { bytes: 0 };
  const recorders = CHANNELS.map((channel) =>
    createRecorder(pose, channel, keyed[channel], times, budget, isWanted),
  );
  for (let frame = 0; frame < times.length; frame++) {
    poseAt(pose, times[frame]);
    for (const { record } of recorders) record(frame);
    if (frame % FRAMES_PER_REPORT === 0) onProgress?.(frame / times.length);
  }
  const tracks = recorders.flatMap(({ recorded }) =>
    recorded.filter((track) => track !== undefined),
  );
  for (const { channel, values } of tracks) if (channel === 'rotation') alignHemispheres(values);
  return tracks;
}

/** A segment's morphs, gaze and eye bones as they are keyed, before anything resolves them. */
export function sampleFace(segment: ExportSegment, onProgress: OnProgress): Track[] {
  const eyes = eyeNodes(segment.rig);
  const isFace: TargetFilter = (channel, target) =>
    !movesNode({ channel }) || eyes.includes(target);
  return samplePoses({ ...segment, poseAt: segment.blendAt }, segment.times, onProgress, isFace);
}

/** Records one channel of `pose`, which must start at rest. Tracks are created on first need. */
function createRecorder(
  pose: Pose,
  channel: Channel,
  keyed: Uint8Array,
  times: Float64Array,
  budget: { bytes: number },
  isWanted: TargetFilter,
): { record(frame: number): void; recorded: (Track | undefined)[] } {
  const width = WIDTH[channel];
  const current = channelValues(pose, channel);
  const rest = current.slice();
  const recorded = Array.from({ length: rest.length / width }, (): Track | undefined => undefined);
  const targets = [...recorded.keys()].filter((target) => isWanted(channel, target));

  function differs(o: number, sign: number): boolean {
    for (let k = o; k < o + width; k++)
      if (Math.abs(sign * current[k] - rest[k]) > STILL) return true;
    return false;
  }

  function start(target: number): Track {
    budget.bytes += 4 * width * times.length;
    if (budget.bytes > LIMITS.fileBytes) {
      throw new InputError(
        'limit',
        text`The export has too many keys. Shorten it, or lower its frame rate.`,
      );
    }
    const values = repeated(rest.subarray(width * target, width * (target + 1)), times.length);
    return { channel, target, times, values, interpolation: 'linear' };
  }

  function record(frame: number): void {
    for (let i = 0; i < targets.length; i++) {
      const target = targets[i];
      const o = width * target;
      let track = recorded[target];
      if (
        !track &&
        (keyed[target] || (differs(o, 1) && (channel !== 'rotation' || differs(o, -1))))
      ) {
        track = start(target);
        recorded[target] = track;
      }
      if (track) for (let k = 0; k < width; k++) track.values[width * frame + k] = current[o + k];
    }
  }
  return { record, recorded };
}

/** A track that holds one rotation. A still clip needs one: with no track, it has no length. */
export function constantRotation(
  target: number,
  rotation: ArrayLike<number>,
  times: Float64Array,
): Track {
  const values = repeated(Array.from(rotation).slice(0, 4), times.length);
  return { channel: 'rotation', target, times, values, interpolation: 'linear' };
}
