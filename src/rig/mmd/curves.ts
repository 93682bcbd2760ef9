import { EPSILON_SECONDS } from '../../base/time';
import { isStill, type Track, WIDTH } from '../clip';
import { lerp, slerp } from '../math';

/**
 * `Track.easing` holds curves of four bytes: x1, y1, x2 and y2, each out of 127. A rotation has one
 * curve per key, and a position one per axis per key. A key's curves shape the span before it.
 */
export const CURVE_BYTES = 4;
export const CURVE_MAX = 127;

/** The weight that the curve at `offset` gives to the later key, a `fraction` of the way there. */
export function ease(curves: Uint8Array, offset: number, fraction: number): number {
  const x1 = curves[offset] / CURVE_MAX;
  const y1 = curves[offset + 1] / CURVE_MAX;
  const x2 = curves[offset + 2] / CURVE_MAX;
  const y2 = curves[offset + 3] / CURVE_MAX;
  if (x1 === y1 && x2 === y2) return fraction;
  // Newton's method, kept inside a shrinking bracket because the slope of x(t) can be 0.
  let low = 0;
  let high = 1;
  let t = fraction;
  for (let step = 0; step < 32; step++) {
    const miss = bezier(x1, x2, t) - fraction;
    if (Math.abs(miss) < 1e-9) break;
    if (miss < 0) low = t;
    else high = t;
    const u = 1 - t;
    const next = t - miss / (3 * (u * u * x1 + 2 * u * t * (x2 - x1) + t * t * (1 - x2)));
    t = next > low && next < high ? next : (low + high) / 2;
  }
  return bezier(y1, y2, t);
}

function bezier(first: number, second: number, t: number): number {
  const u = 1 - t;
  return 3 * u * t * (u * first + t * second) + t * t * t;
}

/** A rotation or position track with a key at each of `times`, or with one key if it is still. */
export function resample(track: Track, times: Float64Array): Track {
  const { channel, target } = track;
  const width = WIDTH[channel];
  const still = isStill(track);
  return {
    channel,
    target,
    times: still ? times.subarray(0, 1) : times,
    values: still ? track.values.slice(0, width) : sampleEased(track, times),
    interpolation: 'linear',
  };
}

function sampleEased(
  { channel, times: keys, values, easing }: Track,
  times: Float64Array,
): Float32Array {
  const width = WIDTH[channel];
  const out = new Float32Array(width * times.length);
  const last = keys.length - 1;
  let key = 0;
  for (let frame = 0; frame < times.length; frame++) {
    while (key < last && keys[key + 1] <= times[frame] + EPSILON_SECONDS) key++;
    const elapsed = times[frame] - keys[key];
    const o = width * frame;
    const from = width * key;
    if (key === last || elapsed <= EPSILON_SECONDS) {
      for (let k = 0; k < width; k++) out[o + k] = values[from + k];
      continue;
    }
    const to = from + width;
    const fraction = elapsed / (keys[key + 1] - keys[key]);
    if (channel === 'rotation') {
      const weight = easing ? ease(easing, CURVE_BYTES * (key + 1), fraction) : fraction;
      slerp(out, o, values, from, values, to, weight);
      continue;
    }
    for (let k = 0; k < width; k++) {
      const weight = easing ? ease(easing, CURVE_BYTES * (to + k), fraction) : fraction;
      out[o + k] = lerp(values[from + k], values[to + k], weight);
    }
  }
  return out;
}
