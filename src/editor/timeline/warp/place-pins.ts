import type { Span } from '../../../project/spans';
import { type TimeScale, visibleRange } from '../../state/scale';

/** Pins that average less than this far apart are not shown. */
const CLOSEST_PIXELS = 8;

/** One of a strip's time pins, where it falls on the timeline in one pass. */
export interface PlacedPin {
  index: number;
  pass: number;
  time: number;
}

/** The pins that are in view, from left to right. */
export function placePins(
  { warp, start, playEnd, cycleSeconds }: Span,
  scale: TimeScale,
): PlacedPin[] {
  const times = warp?.times.slice(1, -1) ?? [];
  if (times.length === 0 || cycleSeconds * scale.pixelsPerSecond < CLOSEST_PIXELS * times.length)
    return [];
  const view = visibleRange(scale);
  const until = Math.min(playEnd, view.end);
  const placed: PlacedPin[] = [];
  const first = Math.max(0, Math.floor((view.start - start) / cycleSeconds));
  for (let pass = first; start + pass * cycleSeconds < until; pass++) {
    for (const [index, elapsed] of times.entries()) {
      const time = start + pass * cycleSeconds + elapsed;
      if (time >= view.start && time < until) placed.push({ index, pass, time });
    }
  }
  return placed;
}
