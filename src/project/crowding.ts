import { checkLimit, LIMITS } from '../core/limits';
import { EPSILON_SECONDS } from '../core/time';
import { type FiredCues, firedUntil } from './compile';
import { type CueSeconds, CueTrack } from './cues/track';
import type { Layer } from './schema';
import { countedEnd, spanAlone } from './spans';

/** The limits that show only once the lengths of the clips are known. */

/** Call it before a layer is laid out, which costs the square of the strips that overlap. */
export function checkOverlap({ strips }: Layer, seconds: CueSeconds): void {
  const spans = strips.map((strip) => spanAlone(strip, seconds(strip) ?? 0));
  checkLimit('overlap', mostAtOnce(spans.map((s) => ({ start: s.start, end: countedEnd(s) }))));
}

/** Counts the cues that would start, which is far quicker than laying them out. */
export function checkCueStarts(layers: readonly Layer[], seconds: CueSeconds): void {
  const fired = layers.filter(({ events }) => events.length > 0);
  // A layer by itself stops chaining short of the limit.
  if (fired.length < 2) return;
  let starts = 0;
  for (const layer of fired) {
    const track = new CueTrack(layer, seconds);
    track.runTo(LIMITS.seconds);
    starts += track.firings.length;
    checkLimit('cueStarts', starts);
  }
}

/** As `firedUntil`, but refuses cues that pile up. */
export function firedWithinLimits(untilSeconds: number): FiredCues {
  const fired = firedUntil(untilSeconds);
  return (layer, seconds) => {
    const spans = fired(layer, seconds);
    checkLimit('overlap', mostAtOnce(spans));
    return spans;
  };
}

function mostAtOnce(spans: readonly { start: number; end: number }[]): number {
  const starts = Float64Array.from(spans, ({ start }) => start).sort();
  const ends = Float64Array.from(spans, ({ end }) => end).sort();
  let [ended, most] = [0, 0];
  for (const [begun, start] of starts.entries()) {
    while (ends[ended] <= start + EPSILON_SECONDS) ended++;
    most = Math.max(most, begun + 1 - ended);
  }
  return most;
}
