export type OnProgress = (done01: number) => void;

/** How often a loop over frames reports progress. */
export const FRAMES_PER_REPORT = 64;

/** Maps a step's progress to the part of `whole` between `from` and `to`. */
export function within(whole: OnProgress, from: number, to: number): OnProgress {
  return (done) => whole(Math.min(from + (to - from) * done, to));
}

/** Maps the progress of one of `count` equal steps to its part of `whole`. */
export function stepOf(whole: OnProgress, index: number, count: number): OnProgress {
  return within(whole, index / count, (index + 1) / count);
}
