import { EPSILON_SECONDS, indexAtOrBefore } from '../base/time';
import { channelValues, sampleTrack, type Track, WIDTH } from './clip';
import { clamp, lerp, slerp } from './math';
import type { Pose } from './pose';

/**
 * Returns a function that writes the values of `tracks` at a time into `pose`, as `sampleTrack` does.
 * It is for going through a clip frame by frame: tracks that share their times share one search.
 */
export function createCursor(pose: Pose, tracks: readonly Track[]): (time: number) => void {
  const lanes = tracks.map((track) => ({
    track,
    out: channelValues(pose, track.channel),
    width: WIDTH[track.channel],
    isLinear: track.interpolation === 'linear',
  }));
  return (time) => {
    let searched: Float64Array | undefined;
    let key = 0;
    let next = 0;
    let t = 0;
    for (let i = 0; i < lanes.length; i++) {
      const { track, out, width, isLinear } = lanes[i];
      const { times, values } = track;
      const o = width * track.target;
      if (!isLinear) {
        sampleTrack(out, o, track, time);
        continue;
      }
      if (times !== searched) {
        searched = times;
        key = Math.max(0, indexAtOrBefore(times, time + EPSILON_SECONDS));
        next = Math.min(key + 1, times.length - 1);
        const span = times[next] - times[key];
        t = span > 0 && time - times[key] > 1e-12 ? clamp((time - times[key]) / span, 0, 1) : 0;
      }
      if (width === WIDTH.rotation) {
        if (t > 0) slerp(out, o, values, 4 * key, values, 4 * next, t);
        else copyUnit(out, o, values, 4 * key);
        continue;
      }
      for (let k = 0; k < width; k++) {
        out[o + k] = lerp(values[key * width + k], values[next * width + k], t);
      }
    }
  };
}

/** Copies a key, which single precision has left only near to unit length. */
function copyUnit(out: Float64Array, o: number, keys: Float32Array, i: number): void {
  const x = keys[i];
  const y = keys[i + 1];
  const z = keys[i + 2];
  const w = keys[i + 3];
  const scale = 1.5 - 0.5 * (x * x + y * y + z * z + w * w);
  out[o] = x * scale;
  out[o + 1] = y * scale;
  out[o + 2] = z * scale;
  out[o + 3] = w * scale;
}
