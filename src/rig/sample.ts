import { EPSILON_SECONDS, indexAtOrBefore } from '../base/time';
import { slerpKeys } from './arcs';
import type { BoundChannel, BoundClip, Ground } from './bound-clip';
import { clamp, type Floats } from './math';
import type { Pose } from './pose';

/** The key at or before `time`. */
function keyAt({ times, rate }: BoundClip, time: number): number {
  const nudged = time + EPSILON_SECONDS;
  const last = times.length - 1;
  if (nudged >= times[last]) return last;
  return rate > 0
    ? clamp(Math.floor(nudged * rate), 0, last - 1)
    : Math.max(0, indexAtOrBefore(times, nudged));
}

/** How far `time` is from `key` to the next. Exactly 0 on a key, and on the last one. */
function fraction({ times }: BoundClip, key: number, time: number): number {
  const past = time - times[key];
  return past > 1e-12 && key < times.length - 1 ? past / (times[key + 1] - times[key]) : 0;
}

/** Writes what a clip keys into `out`, and leaves the rest alone. Allocates nothing. */
export function sampleBound(out: Pose, clip: BoundClip, time: number): void {
  const key = keyAt(clip, time);
  const t = fraction(clip, key, time);
  const { rotation, position, scale, morph, gaze } = clip.channels;
  sampleRotations(out.rotations, rotation, key, t);
  sampleLinear(out.positions, position, 3, key, t);
  sampleLinear(out.scales, scale, 3, key, t);
  sampleLinear(out.morphs, morph, 1, key, t);
  sampleLinear(out.gaze, gaze, 2, key, t);
}

/** Writes the root's x, y, z and heading. */
export function sampleGround(
  out: Floats,
  clip: BoundClip,
  { keys, stepped }: Ground,
  time: number,
): void {
  const key = keyAt(clip, time);
  const t = stepped ? 0 : fraction(clip, key, time);
  for (let k = 0, i = 4 * key; k < 4; k++, i++)
    out[k] = t > 0 ? keys[i] + (keys[i + 4] - keys[i]) * t : keys[i];
}

function sampleRotations(out: Float64Array, channel: BoundChannel, key: number, t: number): void {
  const { targets, keys } = channel;
  const stride = 4 * channel.moving;
  const between = t > 0 ? channel.interpolated : 0;
  slerpKeys(out, targets, between, keys, key * stride, stride, t);
  copyKeys(out, channel, 4, key, between);
}

function sampleLinear(
  out: Float64Array,
  channel: BoundChannel,
  width: number,
  key: number,
  t: number,
): void {
  const { targets, keys } = channel;
  if (targets.length === 0) return;
  const stride = width * channel.moving;
  const between = t > 0 ? channel.interpolated : 0;
  for (let slot = 0, i = key * stride; slot < between; slot++) {
    for (let k = 0, o = width * targets[slot]; k < width; k++, i++) {
      out[o + k] = keys[i] + (keys[i + stride] - keys[i]) * t;
    }
  }
  copyKeys(out, channel, width, key, between);
}

/** Copies the values that need no interpolation: the moving ones from slot `from` on, and the still. */
function copyKeys(
  out: Float64Array,
  channel: BoundChannel,
  width: number,
  key: number,
  from: number,
): void {
  const { targets, keys, still, moving } = channel;
  scatter(out, targets, from, moving, keys, (key * moving + from) * width, width);
  scatter(out, targets, moving, targets.length, still, 0, width);
}

/** Copies a run of `values` to the targets from `first` up to `end`. */
function scatter(
  out: Float64Array,
  targets: Int32Array,
  first: number,
  end: number,
  values: Float32Array,
  offset: number,
  width: number,
): void {
  for (let slot = first, i = offset; slot < end; slot++, i += width) {
    const o = width * targets[slot];
    out[o] = values[i];
    if (width > 1) out[o + 1] = values[i + 1];
    if (width > 2) out[o + 2] = values[i + 2];
    if (width > 3) out[o + 3] = values[i + 3];
  }
}
