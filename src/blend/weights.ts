import { EPSILON_SECONDS } from '../base/time';
import { cueWeight, isCue } from './cue';
import type { PlannedStrip } from './plan';
import type { ScheduledLayer } from './schedule';
import { inWindow, layerWeight, stripWeight, takeover } from './timing';

export interface WeightedStrip {
  strip: PlannedStrip;
  weight: number;
}

type StripTest = (strip: PlannedStrip, node: number, time: number) => boolean;

const keysRotation: StripTest = ({ clip }, node) => clip.channels.rotation.targets.includes(node);

/**
 * Which strips move a node at a time, and how much, after layer weights, masks, fades, blend
 * windows and cues. It does to plain numbers what `LayerMixer` does to poses, except that an
 * inertial strip eases in here, where its pose switches at once.
 *
 * Override strips add up to 1 or less, and the rest pose has what is left. Additive strips take
 * nothing from the layers beneath. Asking allocates nothing, so an answer holds until the next.
 */
export class StripWeights {
  private count = 0;
  private readonly entries: WeightedStrip[] = [];
  /** Each entry's weight before the inside strips or cues that play over it. */
  private readonly covered: number[] = [];
  /** The first n entries, by n. */
  private readonly answers: WeightedStrip[][] = [];

  /** On a node that a strip does not move, what is beneath it shows through. */
  constructor(
    private readonly layers: readonly ScheduledLayer[],
    private readonly moves = keysRotation,
  ) {}

  /**
   * The strips that have any weight, lowest first. With `since`, only those that show just after
   * it, so that a sum over time can stop at a cut.
   */
  at(time: number, node: number, since?: number): readonly WeightedStrip[] {
    const { entries, covered } = this;
    this.count = 0;
    for (const { layer, schedule } of this.layers) {
      const ofLayer = layer.mask.nodes[node] * layerWeight(layer, time);
      const strips = since === undefined ? schedule.at(time) : schedule.following(since);
      const first = this.count;
      for (let n = 0; n < strips.length; n++) {
        const strip = strips[n];
        const isFired = isCue(strip);
        const isJoining = n > 0 && inWindow(strip, since ?? time);
        const own = this.moves(strip, node, time) ? ownWeight(strip, time, since) : 0;
        const t = isFired || isJoining ? takeover(strip, time) : 1;
        // A cue or an inside strip plays over the layer's other strips. Any other replaces them.
        const through = isFired || strip.inside ? 1 - own : 0;
        const isLowestOver = isFired
          ? n === 0 || !isCue(strips[n - 1])
          : strip.inside && !isJoining;
        for (let i = first; i < this.count; i++) {
          if (isLowestOver) covered[i] = entries[i].weight;
          entries[i].weight += (covered[i] * through - entries[i].weight) * t;
        }
        this.add(strip, ofLayer * own * t);
      }
      if (layer.mode === 'additive') continue;
      let taken = 0;
      for (let i = first; i < this.count; i++) taken += entries[i].weight;
      for (let i = 0; i < first; i++) entries[i].weight *= 1 - taken;
    }
    return this.withoutZeros();
  }

  /** The total weight of the strips that pass a test. */
  sum(time: number, node: number, counts: (strip: PlannedStrip, node: number) => boolean): number {
    let sum = 0;
    for (const { strip, weight } of this.at(time, node)) if (counts(strip, node)) sum += weight;
    return sum;
  }

  private add(strip: PlannedStrip, weight: number): void {
    const index = this.count++;
    this.entries[index] ??= { strip, weight };
    this.entries[index].strip = strip;
    this.entries[index].weight = weight;
    this.covered[index] = 0;
  }

  private withoutZeros(): readonly WeightedStrip[] {
    const { entries, answers, count } = this;
    this.count = 0;
    for (let i = 0; i < count; i++) {
      if (entries[i].weight > 0) this.add(entries[i].strip, entries[i].weight);
    }
    answers[this.count] ??= entries.slice(0, this.count);
    return answers[this.count];
  }
}

/** A strip's weight with its fades. A cue that ends at `since` has none just after it. */
function ownWeight(strip: PlannedStrip, time: number, since = -Infinity): number {
  if (strip.cueEnd === undefined) return stripWeight(strip, time);
  return since >= strip.cueEnd - EPSILON_SECONDS ? 0 : cueWeight(strip, time);
}

/** The times at which a layer's weights jump or bend. */
export function changesOf({ layer, schedule }: ScheduledLayer): number[] {
  const strips = layer.strips.filter((strip) => !isCue(strip));
  const ramps = strips.flatMap(({ start, end, fadeIn, fadeOut }) => [
    start + fadeIn,
    end - fadeOut,
  ]);
  const keys = typeof layer.weight === 'number' ? [] : layer.weight.map(([time]) => time);
  return [...schedule.changes, ...ramps, ...keys].filter((time) => time >= 0 && time < Infinity);
}
