import { indexAtOrBefore } from '../base/time';
import { clamp } from '../rig/math';

/**
 * The timing of one pass of a warped strip: a rising cubic Hermite curve from seconds since the pass
 * began to seconds of the clip played. Past either end it goes straight on. Plain data.
 */
export interface Warp {
  /** From 0, rising. There are at least two. */
  times: number[];
  played: number[];
  speeds: number[];
}

/** A point of the curve. Without a speed, it takes one from the points beside it. */
export type WarpKey = readonly [time: number, played: number, speed?: number];

/** A cubic cannot run backwards if neither end is more than this many times as fast as its mean. */
const STEEPEST = 3;
/** Each halves the error, which starts at no more than two hours. */
const HALVINGS = 52;

/** The curve through `keys`. One that `repeats` has the same speed at both ends. */
export function warpThrough(keys: readonly WarpKey[], repeats: boolean): Warp {
  const times = keys.map(([time]) => time);
  const played = keys.map(([, seconds]) => seconds);
  const means = times.slice(1).map((end, i) => (played[i + 1] - played[i]) / (end - times[i]));
  const last = means.length - 1;
  const beside = (i: number): number[] => [
    means[i - 1] ?? means[repeats ? last : 0],
    means[i] ?? means[repeats ? 0 : last],
  ];
  const speeds = keys.map(([, , speed], i) => speed ?? harmonicMean(beside(i)));
  if (repeats) {
    const ends = [keys[0][2] ?? means[0], keys[last + 1][2] ?? means[last]];
    speeds[0] = speeds[last + 1] = harmonicMean(ends);
  }
  if (means.every((mean, i) => rises(mean, speeds[i], speeds[i + 1]))) {
    return { times, played, speeds };
  }
  const limited = speeds.map((speed, i) => Math.min(speed, STEEPEST * Math.min(...beside(i))));
  return { times, played, speeds: limited };
}

/** It is under twice the lesser speed, so the curve neither stops nor runs backwards. */
function harmonicMean([a, b]: number[]): number {
  return a + b > 0 ? (2 * a * b) / (a + b) : 0;
}

/** Fritsch and Carlson's test of a cubic with these end speeds, allowing for rounding. */
function rises(mean: number, from: number, to: number): boolean {
  return from + to - Math.sqrt(from * to) <= STEEPEST * mean + 1e-6;
}

/** The same pass, played backwards from its end. */
export function reversedWarp({ times, played, speeds }: Warp, passSeconds: number): Warp {
  const end = times[times.length - 1];
  return {
    times: times.map((time) => end - time).reverse(),
    played: played.map((seconds) => passSeconds - seconds).reverse(),
    speeds: speeds.toReversed(),
  };
}

export function playedAt({ times, played, speeds }: Warp, time: number): number {
  const i = indexAtOrBefore(times, time);
  if (i < 0) return played[0] + (time - times[0]) * speeds[0];
  if (i === times.length - 1) return played[i] + (time - times[i]) * speeds[i];
  const length = times[i + 1] - times[i];
  const u = (time - times[i]) / length;
  const tangents = length * u * (1 - u) * (speeds[i] * (1 - u) - speeds[i + 1] * u);
  return played[i] + (played[i + 1] - played[i]) * u * u * (3 - 2 * u) + tangents;
}

/** The slope of `playedAt`. */
export function speedAt({ times, played, speeds }: Warp, time: number): number {
  const i = clamp(indexAtOrBefore(times, time), 0, times.length - 2);
  const length = times[i + 1] - times[i];
  const u = clamp((time - times[i]) / length, 0, 1);
  const mean = (played[i + 1] - played[i]) / length;
  return (
    6 * mean * u * (1 - u) + speeds[i] * (1 - u) * (1 - 3 * u) + speeds[i + 1] * u * (3 * u - 2)
  );
}

/** The inverse of `playedAt`. Past an end at which the curve has stopped, it gives that end. */
export function timeOfPlayed(warp: Warp, seconds: number): number {
  const { times, played, speeds } = warp;
  const i = indexAtOrBefore(played, seconds);
  if (i < 0 || i === times.length - 1 || played[i] === seconds) {
    const end = Math.max(0, i);
    return times[end] + (speeds[end] > 0 ? (seconds - played[end]) / speeds[end] : 0);
  }
  let [low, high] = [times[i], times[i + 1]];
  for (let n = 0; n < HALVINGS; n++) {
    const middle = (low + high) / 2;
    if (playedAt(warp, middle) < seconds) low = middle;
    else high = middle;
  }
  return high;
}

/** How a pass is timed: by its warp if it has one, and otherwise at one speed. */
export interface PassTiming {
  speed: number;
  warp?: Warp;
}

/** The seconds of its clip that a pass has played, some time after it began. */
export function playedAfter({ speed, warp }: PassTiming, elapsed: number): number {
  return warp ? playedAt(warp, elapsed) : elapsed * speed;
}

/** The inverse of `playedAfter`. */
export function elapsedAfter({ speed, warp }: PassTiming, played: number): number {
  return warp ? timeOfPlayed(warp, played) : played / speed;
}
