import { checkLimit } from '../base/limits';
import { text } from '../base/text';
import { mostAtOnce } from '../base/time';
import { type FiredCues, firedUntil } from './compile';
import { measureLayer } from './cues/spans';
import type { CueSeconds } from './cues/track';
import { checkAt } from './limits';
import type { Layer } from './schema';
import { settleEnds, spanAlone } from './spans';

/** The limits that can be checked only once the lengths of the clips are known. */

/**
 * Returns a function that gives the end time of each layer of one character. Once the total of cue
 * starts is over the limit, it refuses any further layer with events before laying it out.
 */
export function endsWithinLimits(): (layer: Layer, seconds: CueSeconds) => number {
  let starts = 0;
  return (layer, seconds) => {
    checkOverlap(layer, seconds);
    if (layer.events.length > 0) checkLimit('cueStarts', starts);
    const length = measureLayer(layer, seconds);
    starts += length.starts;
    return length.endSeconds;
  };
}

/** Refuses the first layer that ends after two hours. `ends` has the end of each. */
export function checkEnds(layers: readonly Layer[], ends: readonly number[]): void {
  for (const [index, { name }] of layers.entries()) {
    checkAt(text`Layer "${name || index + 1}"`, 'seconds', ends[index]);
  }
}

/** Call it before laying out a layer, whose cost is quadratic in the overlapping strips. */
export function checkOverlap({ strips }: Layer, seconds: CueSeconds): void {
  const spans = strips.map((strip) => spanAlone(strip, seconds(strip) ?? 0));
  // `settleEnds` is quadratic too, in the overlapping strips that have finite ends.
  checkLimit('overlap', mostAtOnce(spans.filter(({ end }) => end < Infinity)));
  checkLimit('overlap', mostAtOnce(settleEnds(spans)));
}

/** Like `firedUntil`, for the layers of one compile, but limits the overlaps and cue starts. */
export function firedWithinLimits(untilSeconds: number): FiredCues {
  const fired = firedUntil(untilSeconds);
  let starts = 0;
  return (layer, seconds) => {
    const spans = fired(layer, seconds);
    starts += spans.length;
    checkLimit('cueStarts', starts);
    checkLimit('overlap', mostAtOnce(spans));
    return spans;
  };
}
