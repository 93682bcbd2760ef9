import { EPSILON_SECONDS } from '../base/time';
import { smoothstep } from '../rig/math';

/** Under many fades a weight dwindles towards 0, and the solvers divide by it. */
const LEAST_WEIGHT = 1e-9;

/** Something of a character's that is at full strength from `start` to `end`. Its fades lie outside. */
export interface Timed {
  start: number;
  /** Without one, it never ends. */
  end?: number;
  fadeIn: number;
  fadeOut: number;
}

/** An item in its turn. It is at full strength `until` its end, or until the next one takes over. */
export type Sequenced<Item extends Timed> = Item & { until: number };

/**
 * Items that compete for one part of the body, in time order, with fades that stay out of each
 * other's way. Where two fades would both span a gap, one item goes straight to the next.
 */
export function inSequence<Item extends Timed>(items: readonly Item[]): Sequenced<Item>[] {
  const sequence = items
    .map((item) => ({ ...item, until: endOf(item) }))
    .sort((a, b) => a.start - b.start);
  let [last] = sequence;
  for (const next of sequence.slice(1)) {
    const gap = next.start - endOf(last);
    if (gap > EPSILON_SECONDS) {
      if (Math.min(last.fadeOut, next.fadeIn) > gap - EPSILON_SECONDS) last.until = next.start;
      next.fadeIn = Math.min(next.fadeIn, gap);
    }
    if (endOf(next) >= endOf(last)) last = next;
  }
  return sequence;
}

/** The items of a sequence that show at `time`, with weights that add up to 1 at most. Later wins. */
export function weightsAt<Item extends Sequenced<Timed>>(
  sequence: readonly Item[],
  time: number,
): [item: Item, weight: number][] {
  const showing: [Item, number][] = [];
  let left = 1;
  for (let i = sequence.length - 1; i >= 0 && left > LEAST_WEIGHT; i--) {
    const item = sequence[i];
    const strength = fade(item.start - time, item.fadeIn) * fade(time - item.until, item.fadeOut);
    if (left * strength > LEAST_WEIGHT) showing.unshift([item, left * strength]);
    left *= 1 - strength;
  }
  return showing;
}

export function endOf({ end = Infinity }: Timed): number {
  return end;
}

function fade(outsideSeconds: number, fadeSeconds: number): number {
  if (outsideSeconds <= EPSILON_SECONDS) return 1;
  if (outsideSeconds >= fadeSeconds - EPSILON_SECONDS) return 0;
  return smoothstep(1 - outsideSeconds / fadeSeconds);
}
