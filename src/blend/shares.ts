import { EPSILON_SECONDS } from '../base/time';
import type { Course } from './course';
import { cueWeight, isCue } from './cue';
import type { PlannedStrip } from './plan';
import type { ScheduledLayer } from './schedule';
import { inWindow, layerWeight, stripWeight, takeover } from './timing';

/** An override layer, with how much its mask lets through at the root, or at a leg. */
export interface RootLayer extends ScheduledLayer {
  reach: number;
}

/**
 * How much say each strip has over the root, or a leg: what layers, fades and windows do to a pose,
 * done to plain numbers. The shares add up to 1 or less.
 */
export class Shares<Owner = Course> {
  count = 0;
  /** What `drivers` has for each strip. Undefined for one that it lacks, whose share is 0. */
  readonly owners: (Owner | undefined)[] = [];
  readonly shares: number[] = [];
  private readonly under: number[] = [];

  constructor(
    private readonly layers: readonly RootLayer[],
    private readonly drivers: ReadonlyMap<PlannedStrip, Owner>,
  ) {}

  /** Weighs, at `time`, the strips that show just after `since`. */
  weigh(since: number, time: number): this {
    this.count = 0;
    for (const { layer, schedule, reach } of this.layers) {
      const first = this.count;
      const weight = reach * layerWeight(layer, time);
      let overCue = false;
      for (const strip of schedule.following(since)) {
        if (isCue(strip)) this.addCue(strip, first, weight, since, time, overCue);
        else this.add(strip, first, weight, since, time);
        overCue = isCue(strip);
      }
      let taken = 0;
      for (let i = first; i < this.count; i++) taken += this.shares[i];
      for (let i = 0; i < first; i++) this.shares[i] *= 1 - taken;
    }
    return this;
  }

  private add(
    strip: PlannedStrip,
    first: number,
    layerShare: number,
    since: number,
    time: number,
  ): void {
    const { shares, under } = this;
    const course = this.drivers.get(strip);
    const own = course ? stripWeight(strip, time) : 0;
    const windowed = this.count > first && inWindow(strip, since);
    const t = windowed ? takeover(strip, time) : 1;
    for (let i = first; i < this.count; i++) {
      if (strip.inside && !windowed) under[i] = shares[i];
      const kept = strip.inside ? under[i] * (1 - own) : 0;
      shares[i] += (kept - shares[i]) * t;
    }
    under[this.count] = 0;
    this.owners[this.count] = course;
    shares[this.count++] = layerShare * own * t;
  }

  /** A cue takes over from all that its layer shows, and lets the layer's strips through. */
  private addCue(
    strip: PlannedStrip,
    first: number,
    layerShare: number,
    since: number,
    time: number,
    overCue: boolean,
  ): void {
    const { shares, under } = this;
    const course = this.drivers.get(strip);
    const isOver = since >= (strip.cueEnd ?? Infinity) - EPSILON_SECONDS;
    const own = course && !isOver ? cueWeight(strip, time) : 0;
    const t = takeover(strip, time);
    for (let i = first; i < this.count; i++) {
      if (!overCue) under[i] = shares[i];
      shares[i] += (under[i] * (1 - own) - shares[i]) * t;
    }
    under[this.count] = 0;
    this.owners[this.count] = course;
    shares[this.count++] = layerShare * own * t;
  }
}

/** The times at which a layer's shares jump or bend. */
export function changesOf({ layer, schedule }: RootLayer): number[] {
  const strips = layer.strips.filter((strip) => !isCue(strip));
  const ramps = strips.flatMap(({ start, end, fadeIn, fadeOut }) => [
    start + fadeIn,
    end - fadeOut,
  ]);
  const keys = typeof layer.weight === 'number' ? [] : layer.weight.map(([time]) => time);
  return [...schedule.changes, ...ramps, ...keys].filter((time) => time >= 0 && time < Infinity);
}
