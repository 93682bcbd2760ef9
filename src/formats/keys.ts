import { checkLimit } from '../base/limits';
import { type Warning, warning } from '../base/problem';
import { text } from '../base/text';
import { distinctTimes, EPSILON_SECONDS } from '../base/time';
import { type Clip, type Track, WIDTH } from '../rig/clip';
import { normalizeQuat } from '../rig/math';
import { concat } from './concat';
import { areFinite } from './scene/finite';

const COMMON_RATES = [30, 24, 25, 60, 50, 48, 120, 30_000 / 1001, 24_000 / 1001, 60_000 / 1001];
const DEFAULT_RATE = 30;
/** A key rate outside this range is not taken as the frame rate. */
const LOWEST_RATE = 16;
const HIGHEST_RATE = 240;
const FLOAT32_ERROR = 2 ** -22;

/**
 * Makes a clip from a format that stores times as float32 and states no frame rate. The rate is
 * guessed, and times within rounding of a frame are snapped to it. Keys that are out of order or
 * not numbers are repaired and reported. Rotations are normalised in place.
 */
export function assembleClip(name: string, raw: Track[], warnings: Warning[]): Clip {
  const repaired = raw.map(repairTrack);
  if (repaired.some((track, i) => track !== raw[i])) {
    warnings.push(
      warning(
        'keys-repaired',
        text`In the clip "${name}", keys were sorted, and those that repeat a time or are not numbers were left out.`,
      ),
    );
  }
  const usable = repaired.filter(({ times }) => times.length > 0);
  const timeLists = [...new Set(usable.map(({ times }) => times))];
  const fps = guessFps(timeLists);
  const snapped = new Map(timeLists.map((times) => [times, times.map((t) => snapTime(t, fps))]));
  const tracks = usable.map((track) => ({
    ...track,
    times: snapped.get(track.times) ?? track.times,
  }));
  for (const { channel, interpolation, values } of tracks) {
    if (channel !== 'rotation' || interpolation === 'cubic') continue;
    for (let o = 0; o < values.length; o += 4) normalizeQuat(values, o);
  }
  const durationSeconds = tracks.reduce(
    (end, { times }) => Math.max(end, times[times.length - 1]),
    0,
  );
  checkLimit('seconds', durationSeconds);
  return { name, durationSeconds, fps, tracks };
}

/** Snaps `time` to a frame if it is within float32 rounding of one. */
export function snapTime(time: number, fps: number): number {
  const frame = Math.round(time * fps) / fps;
  return Math.abs(frame - time) <= Math.abs(time) * FLOAT32_ERROR ? frame : time;
}

function guessFps(timeLists: Float64Array[]): number {
  const times = distinctTimes(concat(Float64Array, timeLists));
  const steps = times
    .slice(1)
    .map((time, i) => time - times[i])
    .sort();
  const usual = Math.round(1 / steps[steps.length >> 1]);
  const isDense = usual >= LOWEST_RATE && usual <= HIGHEST_RATE;
  const fits = (fps: number): boolean =>
    times.every((time) => {
      // The fixed allowance is for times that were written with four decimals.
      const allowed = 6e-5 + Math.abs(time) * FLOAT32_ERROR;
      return Math.abs(time - Math.round(time * fps) / fps) <= allowed;
    });
  return isDense
    ? ([usual, ...COMMON_RATES].find(fits) ?? usual)
    : (COMMON_RATES.find(fits) ?? DEFAULT_RATE);
}

/** The same track if it is valid. Otherwise its finite keys, sorted, with the last at each time. */
function repairTrack(track: Track): Track {
  const { times, values } = track;
  let ascends = areFinite(times);
  for (let key = 1; key < times.length; key++) ascends &&= times[key] > times[key - 1];
  if (ascends && areFinite(values)) return track;
  const width = WIDTH[track.channel] * (track.interpolation === 'cubic' ? 3 : 1);
  const valuesAt = (key: number): Float32Array => values.subarray(key * width, (key + 1) * width);
  const keys = [...times.keys()]
    .filter((key) => Number.isFinite(times[key]) && valuesAt(key).every(Number.isFinite))
    .sort((a, b) => times[a] - times[b])
    .filter(
      (key, i, all) => i === all.length - 1 || times[all[i + 1]] - times[key] > EPSILON_SECONDS,
    );
  return {
    ...track,
    times: Float64Array.from(keys, (key) => times[key]),
    values: Float32Array.from(keys.flatMap((key) => [...valuesAt(key)])),
  };
}

/** One component of interleaved values, such as a single morph's weights. */
export function column(values: Float32Array, width: number, component: number): Float32Array {
  return Float32Array.from(
    { length: values.length / width },
    (_, i) => values[i * width + component],
  );
}
