import { distinctTimes, EPSILON_SECONDS, indexAtOrBefore } from '../time';
import type { PlannedStrip } from './plan';

const NONE: readonly PlannedStrip[] = [];

/** Which of one layer's strips show when, worked out once so that a pose need not look at the rest. */
export class Schedule {
  /** Every time at which a strip starts or ends. */
  readonly changes: Float64Array;
  private readonly after: (readonly PlannedStrip[])[] = [];
  private readonly exactlyAt: (readonly PlannedStrip[])[] = [];

  constructor(strips: readonly PlannedStrip[]) {
    this.changes = distinctTimes(
      strips.flatMap(({ start, end }) => [start, end]).filter(Number.isFinite),
    );
    let showing = NONE;
    let next = 0;
    for (const time of this.changes) {
      const first = next;
      while (next < strips.length && strips[next].start <= time + EPSILON_SECONDS) next++;
      const before = showing;
      showing = [...before, ...strips.slice(first, next)].filter(
        ({ end }) => end > time + EPSILON_SECONDS,
      );
      this.after.push(showing);
      // A strip shows its last pose at the instant it ends, unless another starts there.
      this.exactlyAt.push(next > first ? showing : before);
    }
  }

  /** The strips that show at `time`, in order of start. */
  at(time: number): readonly PlannedStrip[] {
    const i = indexAtOrBefore(this.changes, time + EPSILON_SECONDS);
    if (i < 0) return NONE;
    return time - this.changes[i] <= EPSILON_SECONDS ? this.exactlyAt[i] : this.after[i];
  }

  /** The strips that show just after `time`. */
  following(time: number): readonly PlannedStrip[] {
    const i = indexAtOrBefore(this.changes, time + EPSILON_SECONDS);
    return i < 0 ? NONE : this.after[i];
  }
}
