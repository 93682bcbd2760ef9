import { EPSILON_SECONDS } from '../base/time';
import { isCue } from './cue';
import { isAbsolute, type PlannedStrip } from './plan';
import type { ScheduledLayer } from './schedule';
import { StripWeights } from './weights';

/**
 * How high `place` stands a character, as on a platform. Strips are blended, fitted and planted on
 * the floor, and the result is then raised by this.
 *
 * A strip that goes on from another keeps that one's height. Cues hand on none, because live play
 * forgets those that have ended.
 */
export class Elevation {
  private readonly heights = new Map<PlannedStrip, number>();
  private readonly written: PlannedStrip[];
  private readonly weights: StripWeights;

  /** `drivers` are the strips that place the `root`. */
  constructor(
    private readonly root: number,
    layers: readonly ScheduledLayer[],
    drivers: Iterable<PlannedStrip>,
  ) {
    const inOrder = [...drivers].sort((a, b) => a.start - b.start);
    this.written = inOrder.filter((strip) => !isCue(strip));
    for (const strip of inOrder) {
      const before = this.lastBefore(strip.start + (isCue(strip) ? 1 : -1) * EPSILON_SECONDS);
      const kept = before && strip.root !== 'authored' ? this.heightOf(before) : 0;
      const counts = isAbsolute(strip) || (!before && !isCue(strip));
      this.heights.set(strip, kept + (counts ? (strip.place?.position[1] ?? 0) : 0));
    }
    this.weights = new StripWeights(layers, (strip) => this.heights.has(strip));
  }

  /** Metres. The weight that no strip has stays at the height of the latest. */
  at(time: number): number {
    const latest = this.lastBefore(time + EPSILON_SECONDS) ?? this.written.at(0);
    const resting = latest ? this.heightOf(latest) : 0;
    let height = resting;
    for (const { strip, weight } of this.weights.at(time, this.root)) {
      height += weight * ((this.heights.get(strip) ?? resting) - resting);
    }
    return height;
  }

  private lastBefore(time: number): PlannedStrip | undefined {
    return this.written.findLast(({ start }) => start < time);
  }

  private heightOf(strip: PlannedStrip): number {
    return this.heights.get(strip) ?? 0;
  }
}
