/** Times closer than this are equal. */
export const EPSILON_SECONDS = 1e-6;

/**
 * The times of every frame from 0 to `durationSeconds`, both ends included.
 * An end that is off the grid gets a last time of its own.
 */
export function frameTimes(durationSeconds: number, fps: number): Float64Array {
  const times = new Float64Array(frameCount(durationSeconds, fps));
  for (let n = 0; n < times.length; n++) times[n] = Math.min(n / fps, durationSeconds);
  return times;
}

/** How many `frameTimes` there are. */
export function frameCount(durationSeconds: number, fps: number): number {
  return Math.max(0, Math.ceil((durationSeconds - EPSILON_SECONDS) * fps)) + 1;
}

/** The index of the last of the ascending `times` that is at or before `time`, or -1. */
export function indexAtOrBefore(times: ArrayLike<number>, time: number): number {
  let low = 0;
  let high = times.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (times[middle] <= time) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** Sorts times, keeping one of each run that counts as equal. */
export function distinctTimes(times: Iterable<number>): Float64Array {
  const sorted = Float64Array.from(times).sort();
  let count = 0;
  for (const time of sorted) {
    if (count === 0 || time - sorted[count - 1] > EPSILON_SECONDS) sorted[count++] = time;
  }
  return sorted.slice(0, count);
}

/**
 * Returns a function that gives an earlier list of times in place of an equal one. Tracks that share
 * a list take less memory, and whatever is worked out from their times is worked out once.
 */
export function createTimeSharer(): (times: Float64Array) => Float64Array {
  const known = new Map<string, Float64Array>();
  return (times) => {
    let sum = 0;
    for (let i = 0; i < times.length; i++) sum += times[i] * times[i];
    const key = `${times.length} ${sum}`;
    const other = known.get(key);
    if (other && isSameList(other, times)) return other;
    known.set(key, times);
    return times;
  };
}

export function isSameList(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** The greatest number of spans that overlap. Spans that only touch do not. */
export function mostAtOnce(spans: readonly { start: number; end: number }[]): number {
  const starts = Float64Array.from(spans, ({ start }) => start).sort();
  const ends = Float64Array.from(spans, ({ end }) => end).sort();
  let [ended, most] = [0, 0];
  for (const [begun, start] of starts.entries()) {
    while (ends[ended] <= start + EPSILON_SECONDS) ended++;
    most = Math.max(most, begun + 1 - ended);
  }
  return most;
}
