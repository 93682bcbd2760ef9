import type { Snapshot } from './snapshot';

/** Two seconds. A checkpoint costs about as much as five steps of an ordinary model. */
const SPACING_STEPS = 120;

/** Snapshots along a run. Past their share of memory they are thinned, where they are closest. */
export class Checkpoints {
  bytes = 0;
  /** In order. `count` is how many steps the run had made. */
  private readonly kept: { count: number; snapshot: Snapshot }[] = [];
  private mostBytes = 0;

  limit(mostBytes: number): void {
    const { kept } = this;
    this.mostBytes = mostBytes;
    while (this.bytes > mostBytes) {
      // The gap that each would leave. The latest goes last.
      const gaps = kept.map((_, i) => (kept[i + 1]?.count ?? Infinity) - (kept[i - 1]?.count ?? 0));
      this.drop(gaps.indexOf(Math.min(...gaps)));
    }
  }

  /** Takes a snapshot if one is due now that the run has made `count` steps. */
  offer(count: number, take: () => Snapshot): void {
    if (count % SPACING_STEPS !== 0) return;
    const snapshot = take();
    this.kept.push({ count, snapshot });
    this.bytes += snapshot.bytes;
    this.limit(this.mostBytes);
  }

  /** Restores the last one of at most `count` steps, and gives its count: 0 if there is none. */
  rewind(count: number): number {
    const { kept } = this;
    while (kept[kept.length - 1]?.count > count) this.drop(kept.length - 1);
    const last = kept.at(-1);
    last?.snapshot.restore();
    return last?.count ?? 0;
  }

  private drop(index: number): void {
    const [{ snapshot }] = this.kept.splice(index, 1);
    this.bytes -= snapshot.bytes;
  }
}
