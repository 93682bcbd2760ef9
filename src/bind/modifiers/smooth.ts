import { z } from 'zod';
import { checkLimit } from '../../base/limits';
import { frameTimes } from '../../base/time';
import { type Clip, sampleTrack, type Track, WIDTH } from '../../rig/clip';
import { alignHemispheres, normalizeQuat } from '../../rig/math';
import type { ClipModifier } from './modifier';

/** Its value is the width of the window, in seconds. */
export const smooth = {
  stage: 'fitted',
  schema: z.number().min(0).default(0),
  apply: smoothClip,
} satisfies ClipModifier<'fitted', number>;

/** A window that reaches further than this many frames each way takes only some of them. */
const MOST_TAPS = 128;

/**
 * Averages each key with those within `seconds` around it, under a bell-shaped window, so that
 * nothing is delayed. Near the ends the window narrows evenly, which keeps the first and last poses
 * and any steady travel. A calibration pose is left out, and stepped tracks stay sharp.
 */
export function smoothClip(clip: Clip, seconds: number): Clip {
  const times = frameTimes(clip.durationSeconds, clip.fps);
  const first = Math.round((clip.calibrationSeconds ?? 0) * clip.fps);
  const reach = (seconds * clip.fps) / 2;
  const isSmoothed = (track: Track): boolean =>
    track.times.length > 1 && track.interpolation !== 'step';
  const width = clip.tracks.filter(isSmoothed).reduce((sum, t) => sum + WIDTH[t.channel], 0);
  checkLimit('unpackedBytes', 4 * width * times.length);
  const tracks = clip.tracks.map((track) =>
    isSmoothed(track) ? smoothTrack(track, times, first, reach) : track,
  );
  return { ...clip, tracks };
}

function smoothTrack(track: Track, times: Float64Array, first: number, reach: number): Track {
  const width = WIDTH[track.channel];
  const isRotation = track.channel === 'rotation';
  const raw = new Float32Array(times.length * width);
  for (const [key, time] of times.entries()) sampleTrack(raw, key * width, track, time);
  if (isRotation) alignHemispheres(raw);

  const values = raw.slice();
  const sum = new Float64Array(width);
  for (let key = first; key < times.length; key++) {
    const half = Math.min(reach, key - first, times.length - 1 - key) + 1;
    // An odd stride, so that jitter from one frame to the next still cancels.
    const stride = Math.ceil(half / MOST_TAPS) | 1;
    let total = 0;
    sum.fill(0);
    for (let step = stride * (1 - Math.ceil(half / stride)); step < half; step += stride) {
      const offset = (key + step) * width;
      const weight = (1 - (step / half) ** 2) ** 2;
      for (let k = 0; k < width; k++) sum[k] += weight * raw[offset + k];
      total += weight;
    }
    for (let k = 0; k < width; k++) values[key * width + k] = sum[k] / total;
    if (isRotation) normalizeQuat(values, key * width);
  }
  return { ...track, times, values, interpolation: 'linear' };
}
