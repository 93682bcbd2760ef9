import { EPSILON_SECONDS } from '../base/time';
import type { NamedRange } from '../project/schema';

/** One clip of an export. */
export interface ExportRange extends NamedRange {
  recentre: boolean;
  /** Whether it ends just before `end`, to omit the first pose of a strip that starts there. */
  endsEarly: boolean;
}

/** Just enough that a strip which starts at the range's end has not started yet. */
const EARLY_SECONDS = 2.5 * EPSILON_SECONDS;

/** Converts a time in a range to a time on the timeline. Past its end, a range holds. */
export function onTimeline({ start, end, endsEarly }: ExportRange, time: number): number {
  return Math.min(start + time, endsEarly ? Math.max(start, end - EARLY_SECONDS) : end);
}
