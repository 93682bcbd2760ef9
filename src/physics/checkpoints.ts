import type { Snapshot } from './snapshot';

/** Two seconds. A checkpoint costs about as much as five steps. */
const CLOSEST_STEPS = 120;

/** Snapshots of a run, evenly spaced. Whenever they pass `mostBytes`, every other one is dropped. */
export class Checkpoints {
  private readonly byCount = new Map<number, Snapshot>();
  private spacing = CLOSEST_STEPS;
  private mostBytes = 0;

  get bytes(): number {
    return [...this.byCount.values()].reduce((sum, { bytes }) => sum + bytes, 0);
  }

  limit(mostBytes: number): void {
    this.mostBytes = mostBytes;
    while (this.bytes > mostBytes) {
      this.spacing *= 2;
      this.drop((count) => count % this.spacing !== 0);
    }
  }

  /** Takes a snapshot if one is due now that the run has made `count` steps. */
  offer(count: number, take: () => Snapshot): void {
    if (count % this.spacing !== 0) return;
    this.byCount.set(count, take());
    this.limit(this.mostBytes);
  }

  /** Restores the last one of at most `count` steps, and gives its count: 0 if there is none. */
  rewind(count: number): number {
    this.drop((each) => each > count);
    const last = Math.max(0, ...this.byCount.keys());
    this.byCount.get(last)?.restore();
    if (last === 0) this.spacing = CLOSEST_STEPS;
    return last;
  }

  private drop(isDropped: (count: number) => boolean): void {
    for (const count of this.byCount.keys()) if (isDropped(count)) this.byCount.delete(count);
  }
}
