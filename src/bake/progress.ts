export type OnProgress = (done01: number) => void;

/** How often a loop over frames reports. */
export const FRAMES_PER_REPORT = 64;

/** Reports a step's own progress as the stretch of `whole` between two shares. */
export function within(whole: OnProgress, from: number, to: number): OnProgress {
  return (done) => whole(Math.min(from + (to - from) * done, to));
}

/** The stretch that one of `count` equal steps takes. */
export function stepOf(whole: OnProgress, index: number, count: number): OnProgress {
  return within(whole, index / count, (index + 1) / count);
}
