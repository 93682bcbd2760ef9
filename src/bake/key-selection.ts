import { FRAMES_PER_REPORT, type OnProgress } from './progress';

/** A pass of `refineKeys` takes about this share of the time of the one before. */
const PASS_RATIO = 0.7;

/** A choice of the frames of a track that stay keys. A subclass interpolates between them. */
export abstract class KeySelection {
  /** 1 on each frame that is a key. Both ends always are. */
  readonly kept: Uint8Array;

  constructor(frames: number) {
    this.kept = new Uint8Array(frames).fill(1, 0, 1);
  }

  /** Adds a key at the worst of `errors` in the span from `from`, and returns the span's end. */
  split(from: number, errors: Float32Array): number {
    const to = this.kept.indexOf(1, from + 1);
    let worst = from + 1;
    for (let frame = worst; frame < to; frame++) if (errors[frame] > errors[worst]) worst = frame;
    this.kept[worst] = 1;
    this.play(from, worst, false);
    this.play(worst, to, false);
    return to;
  }

  /** Makes the first choice: the longest spans whose error is within the tolerance. */
  protected selectLongestSpans(): void {
    const last = this.kept.length - 1;
    for (let from = 0; from < last; ) {
      const to = furthestEnd(from, last, (end) => this.play(from, end, true));
      this.kept[to] = 1;
      this.play(from, to, false);
      from = to;
    }
  }

  /** Interpolates a span and stores its errors. A trial returns false once out of tolerance. */
  protected abstract play(from: number, to: number, isTrial: boolean): boolean;
}

/** The selections that need another key near a frame, each with the errors that decide where. */
export type KeyFaults<Keys = KeySelection> = Map<Keys, Float32Array>;

/** Splits the spans that `findFaults` reports, and checks them again, until no frame fails. */
export function refineKeys<Keys extends KeySelection>(
  frames: number,
  findFaults: (frame: number) => KeyFaults<Keys>,
  onProgress: OnProgress,
  onSplit?: (keys: Keys, from: number, to: number) => void,
): void {
  const unchecked = new Uint8Array(frames).fill(1);
  for (let pass = 0; unchecked.includes(1); pass++) {
    const faults = new Map<Keys, Map<number, Float32Array>>();
    for (let frame = 0; frame < frames; frame++) {
      if (!unchecked[frame]) continue;
      if (frame % FRAMES_PER_REPORT === 0) onProgress(1 - PASS_RATIO ** (pass + frame / frames));
      for (const [keys, errors] of findFaults(frame)) {
        const spans = faults.get(keys) ?? new Map<number, Float32Array>();
        faults.set(keys, spans.set(keys.kept.lastIndexOf(1, frame), errors));
      }
    }
    unchecked.fill(0);
    for (const [keys, spans] of faults) {
      for (const [from, errors] of spans) {
        const to = keys.split(from, errors);
        unchecked.fill(1, from, to);
        onSplit?.(keys, from, to);
      }
    }
  }
}

/** Finds the last frame `to` for which `fits` holds, by doubling the span and then bisecting. */
function furthestEnd(from: number, last: number, fits: (to: number) => boolean): number {
  let [good, bad] = [from + 1, last + 1];
  while (bad - good > 1) {
    const to = bad > last ? Math.min(2 * good - from, last) : (good + bad) >>> 1;
    if (fits(to)) good = to;
    else bad = to;
  }
  return good;
}
