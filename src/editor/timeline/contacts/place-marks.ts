import type { FootMarks } from '../../../project/edits/contacts';
import type { Span } from '../../../project/spans';
import type { Interval } from '../../../rig/contacts';
import { type TimeScale, visibleRange } from '../../state/scale';

/** Zoomed out further than this, steps run together. */
const LEAST_PIXELS_PER_SECOND = 12;
const SHORTEST_PASS_PIXELS = 6;

/** One of a foot's marks, where it falls on the timeline in one pass of its strip. */
export interface PlacedMark extends Interval {
  index: number;
  pass: number;
}

export function showsMarks({ cycleSeconds }: Span, { pixelsPerSecond }: TimeScale): boolean {
  const isWide = cycleSeconds * pixelsPerSecond >= SHORTEST_PASS_PIXELS;
  return isWide && pixelsPerSecond >= LEAST_PIXELS_PER_SECOND;
}

/** The marks that are in view, from left to right. */
export function placeMarks({ span, passes, marks }: FootMarks, scale: TimeScale): PlacedMark[] {
  const view = visibleRange(scale);
  const until = Math.min(span.playEnd, view.end);
  const [first, last] = [Math.max(span.start, view.start), until].map(passes.at);
  const placed: PlacedMark[] = [];
  for (let pass = Math.max(0, Math.floor(first)); pass === 0 || pass < last; pass++) {
    for (const [index, mark] of marks.entries()) {
      const ends = [pass + passes.shareOf(mark.start), pass + passes.shareOf(mark.end)];
      const from = Math.max(Math.min(...ends), pass > 0 ? pass : first, first);
      const to = Math.min(Math.max(...ends), pass + 1, last);
      if (to <= from) continue;
      const [start, end] = [from, to].map((at) => passes.timeOf(at, until));
      placed.push({ start, end, index, pass });
    }
  }
  return placed.sort((a, b) => a.start - b.start);
}
