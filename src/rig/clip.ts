import { EPSILON_SECONDS, indexAtOrBefore, isSameList } from '../base/time';
import type { ClipMetadata } from './clip-metadata';
import { clamp, type Floats, lerp, normalizeQuat, slerp } from './math';
import type { ModelName } from './mmd/names';
import type { Pose } from './pose';

/** A motion as keys on the nodes and morphs of one rig. `BoundClip` is its form for playback. */
export interface Clip {
  /** As the file has it; may be empty. */
  name: string;
  /** 0 for a single pose. */
  durationSeconds: number;
  /**
   * The time that its file gives to its start, if that is not 0. Only a strip's `in` and `out`
   * count from the file's 0. Every other time in a clip counts from the clip's start.
   */
  startSeconds?: number;
  /** The rate that it was made at, or the best guess. */
  fps: number;
  /** At most one per channel and target. What has no track is not keyed. */
  tracks: Track[];
  /** Where the motion proper starts, if a calibration pose comes first. */
  calibrationSeconds?: number;
  /** Set if its file shows that Kasane wrote it. A VMD or VPD does not. */
  isExport?: boolean;
  /** On an export of ours: the degrees of arm spacing that are already in its keys. */
  armSpacing?: number;
  /** On an export of ours that lacks the skeleton or changes it: that skeleton's `fingerprint`. */
  madeFor?: number;
  /** On an FBX export of ours: the `outlineOf` the character whose nodes and morphs it numbers. */
  outline?: number;
  /** The MMD model that a VMD or VPD says it was written for. */
  modelName?: ModelName;
  /** On a clip that is being exported. No reader fills it in. */
  metadata?: ClipMetadata;
  /** MMD's switches on nodes. Each is on until its first key, and holds until its next. */
  switches?: Switch[];
}

/** In the order in which exports write them. */
export const CHANNELS = ['position', 'rotation', 'scale', 'morph', 'gaze'] as const;
export type Channel = (typeof CHANNELS)[number];

/** Values per key. Gaze is yaw and pitch, as in `Pose`. */
export const WIDTH = { rotation: 4, position: 3, scale: 3, morph: 1, gaze: 2 } as const;

export interface Track {
  channel: Channel;
  /** A node index; a morph index for `morph`; 0 for `gaze`. */
  target: number;
  /** Seconds, ascending, at least one. Tracks may share one array. */
  times: Float64Array;
  /**
   * Whole local values, not offsets from rest. `cubic` has glTF's three per key. Other rotation
   * keys are of unit length, which readers see to.
   */
  values: Float32Array;
  interpolation: 'linear' | 'step' | 'cubic';
  /** VMD's Bezier easing, which only `solve/mmd` applies. */
  easing?: Uint8Array;
}

export interface Switch {
  kind: 'ik' | 'physics';
  node: number;
  times: Float64Array;
  on: Uint8Array;
}

const FIELD = {
  rotation: 'rotations',
  position: 'positions',
  scale: 'scales',
  morph: 'morphs',
  gaze: 'gaze',
} as const;

export function movesNode({ channel }: Pick<Track, 'channel'>): boolean {
  return channel !== 'morph' && channel !== 'gaze';
}

/** Whether every key has exactly the same value. Not for a cubic track, which also holds tangents. */
export function isStill({ channel, values }: Pick<Track, 'channel' | 'values'>): boolean {
  const width = WIDTH[channel];
  return isSameList(values.subarray(width), values.subarray(0, -width));
}

/** The array of `pose` that holds a channel. A target's value is at `WIDTH[channel] * target`. */
export function channelValues(pose: Pose, channel: Channel): Float64Array {
  return pose[FIELD[channel]];
}

/** A track that holds one value throughout. */
export function stillTrack(channel: Channel, target: number, value: Iterable<number>): Track {
  const values = Float32Array.from(value);
  return { channel, target, times: Float64Array.of(0), values, interpolation: 'linear' };
}

/** A track with room for a key at each of `times`, for the caller to fill. */
export function blankTrack(
  channel: Channel,
  target: number,
  times: Float64Array,
  interpolation: 'linear' | 'step',
): Track {
  const values = new Float32Array(WIDTH[channel] * times.length);
  return { channel, target, times, values, interpolation };
}

/** Writes a track's value at `time`. The first and last keys hold outside their range. */
export function sampleTrack(out: Floats, o: number, track: Track, time: number): void {
  const key = Math.max(0, indexAtOrBefore(track.times, time + EPSILON_SECONDS));
  sampleAfter(out, o, track, WIDTH[track.channel], key, time);
}

/** The same, given the last key that is not after `time`, or else the first. */
function sampleAfter(
  out: Floats,
  o: number,
  track: Track,
  width: number,
  key: number,
  time: number,
): void {
  const { times, values, channel, interpolation } = track;
  const next = Math.min(key + 1, times.length - 1);
  const span = times[next] - times[key];
  const t = span > 0 && interpolation !== 'step' ? clamp((time - times[key]) / span, 0, 1) : 0;
  if (interpolation === 'cubic') {
    const from = (3 * key + 1) * width;
    const to = (3 * next + 1) * width;
    const u = 1 - t;
    for (let k = 0; k < width; k++) {
      const leaving = (1 + 2 * t) * values[from + k] + t * span * values[from + width + k];
      const arriving = (1 + 2 * u) * values[to + k] - u * span * values[to - width + k];
      out[o + k] = u * u * leaving + t * t * arriving;
    }
    if (channel === 'rotation') normalizeQuat(out, o);
  } else if (channel === 'rotation') {
    slerp(out, o, values, 4 * key, values, 4 * next, t);
  } else {
    for (let k = 0; k < width; k++) {
      out[o + k] = lerp(values[key * width + k], values[next * width + k], t);
    }
  }
}

/** A track's value at each of `times`, which ascend. It is the track's own array if those are its keys. */
export function valuesAt(track: Track, times: Float64Array): Float32Array {
  if (track.interpolation !== 'cubic' && sameTimes(track.times, times)) return track.values;
  const width = WIDTH[track.channel];
  const values = new Float32Array(times.length * width);
  const keys = track.times;
  for (let i = 0, key = 0; i < times.length; i++) {
    while (key + 1 < keys.length && keys[key + 1] <= times[i] + EPSILON_SECONDS) key++;
    sampleAfter(values, i * width, track, width, key, times[i]);
  }
  return values;
}

function sameTimes(a: Float64Array, b: Float64Array): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (Math.abs(a[i] - b[i]) > EPSILON_SECONDS) return false;
  return true;
}

/** Writes what `clip` keys into a pose of its rig, and leaves the rest alone. */
export function sampleClip(out: Pose, clip: Clip, time: number): void {
  for (const track of clip.tracks) {
    const values = channelValues(out, track.channel);
    sampleTrack(values, WIDTH[track.channel] * track.target, track, time);
  }
}

/** How long a clip plays for. A single pose counts as one second. */
export function playSeconds({ durationSeconds }: Clip): number {
  return durationSeconds > 0 ? durationSeconds : 1;
}

/** Differences up to this size, relative to the value, are rounding noise. */
const REST_TOLERANCE = 1e-5;

/** Whether any key of `track` differs from the value that it has in `rest`. */
export function leavesRest({ channel, target, values, interpolation }: Track, rest: Pose): boolean {
  const width = WIDTH[channel];
  const resting = channelValues(rest, channel).subarray(width * target, width * (target + 1));
  const limit = REST_TOLERANCE * Math.max(1, ...resting.map(Math.abs));
  const stride = interpolation === 'cubic' ? 3 * width : width;
  const differs = (o: number, sign: number): boolean =>
    resting.some((value, k) => Math.abs(values[o + k] - sign * value) > limit);
  for (let o = interpolation === 'cubic' ? width : 0; o < values.length; o += stride) {
    if (differs(o, 1) && (channel !== 'rotation' || differs(o, -1))) return true;
  }
  return false;
}

/** The nodes or morphs that `tracks` key on one channel. */
export function keyedTargets(tracks: readonly Track[], channel: Channel): Set<number> {
  return new Set(tracks.filter((track) => track.channel === channel).map(({ target }) => target));
}

/** `count` copies of one value, end to end. */
export function repeated(value: ArrayLike<number>, count: number): Float32Array {
  const values = new Float32Array(value.length * count);
  if (count > 0) values.set(value);
  for (let done = value.length; done < values.length; done *= 2) values.copyWithin(done, 0, done);
  return values;
}
