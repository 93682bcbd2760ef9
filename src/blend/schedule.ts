import { distinctTimes, EPSILON_SECONDS, indexAtOrBefore } from '../base/time';
import { cueBends, isCue } from './cue';
import type { PlannedLayer, PlannedStrip } from './plan';

export interface ScheduledLayer {
  layer: PlannedLayer;
  schedule: Schedule;
}

const NONE: readonly PlannedStrip[] = [];

/** Which of one layer's strips show when, worked out once so that a pose need not look at the rest. */
export class Schedule {
  /** Every time at which a strip starts or ends, or a cue's fade does. */
  readonly changes: Float64Array;
  private readonly after: (readonly PlannedStrip[])[];
  private readonly exactlyAt: (readonly PlannedStrip[])[];
  private found = -1;

  constructor(strips: readonly PlannedStrip[]) {
    this.changes = distinctTimes(
      strips.flatMap((s) => [s.start, s.end, ...cueBends(s)]).filter(Number.isFinite),
    );
    this.after = Array.from(this.changes, () => NONE);
    this.exactlyAt = [...this.after];
    this.enter(strips.filter((strip) => !isCue(strip)));
    this.enter(strips.filter(isCue));
  }

  /** The strips that show at `time`, in order of start, and then the cues in theirs. */
  at(time: number): readonly PlannedStrip[] {
    const i = this.changeAt(time);
    if (i < 0) return NONE;
    return time - this.changes[i] <= EPSILON_SECONDS ? this.exactlyAt[i] : this.after[i];
  }

  /** The strips that show just after `time`. */
  following(time: number): readonly PlannedStrip[] {
    const i = this.changeAt(time);
    return i < 0 ? NONE : this.after[i];
  }

  /** The last change at or before `time`, or -1. One pose asks many times, so the answer is kept. */
  private changeAt(time: number): number {
    const { changes, found } = this;
    const nudged = time + EPSILON_SECONDS;
    const isSame =
      (found < 0 || changes[found] <= nudged) &&
      (found + 1 === changes.length || nudged < changes[found + 1]);
    if (!isSame) this.found = indexAtOrBefore(changes, nudged);
    return this.found;
  }

  /** Lists `strips` after those that have been entered so far. */
  private enter(strips: readonly PlannedStrip[]): void {
    if (strips.length === 0) return;
    let showing = NONE;
    let next = 0;
    for (const [i, time] of this.changes.entries()) {
      const first = next;
      while (next < strips.length && strips[next].start <= time + EPSILON_SECONDS) next++;
      const before = showing;
      showing = [...before, ...strips.slice(first, next)].filter(
        ({ end }) => end > time + EPSILON_SECONDS,
      );
      this.after[i] = this.after[i].concat(showing);
      // A strip shows its last pose at the instant it ends, unless another starts there.
      this.exactlyAt[i] = this.exactlyAt[i].concat(next > first ? showing : before);
    }
  }
}
