import { EPSILON_SECONDS } from '../base/time';
import type { BoundClip } from './bound-clip';
import type { Legs } from './legs';
import type { Side } from './roles';

/** Metres a second over the ground. */
export type Velocity = [x: number, z: number];

/** A stretch of a clip, in its own seconds, with both ends included. */
export interface Interval {
  start: number;
  end: number;
}

/** Each list is in time order, and has no overlaps. */
export interface FootContacts {
  side: Side;
  /** When the heel is down, and when the ball is. */
  parts: [heel: Interval[], ball: Interval[]];
  /** When either is: one interval for each footprint. */
  steps: Interval[];
}

export interface Contacts {
  /** Left, then right. */
  feet: [FootContacts, FootContacts];
  /**
   * Present for a cycle that walks in place: the velocity at which its grounded feet slip away.
   * Its contacts are those that it would have if it travelled the other way just as fast.
   */
  slip?: Velocity;
}

/** A character's legs, and when a clip that is bound to it has them on the ground. */
export interface Feet {
  legs: Legs;
  contactsOf(clip: BoundClip): Contacts | undefined;
}

/** The one of `intervals` that holds `time`. */
export function intervalAt(intervals: readonly Interval[], time: number): Interval | undefined {
  let low = 0;
  let high = intervals.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (intervals[middle].end < time - EPSILON_SECONDS) low = middle + 1;
    else high = middle;
  }
  return low < intervals.length && intervals[low].start <= time + EPSILON_SECONDS
    ? intervals[low]
    : undefined;
}

/** Joins intervals that overlap, or that are less than `gap` apart. */
export function mergedIntervals(intervals: readonly Interval[], gap: number): Interval[] {
  const joined: Interval[] = [];
  for (const { start, end } of intervals.toSorted((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && start - last.end < gap) last.end = Math.max(last.end, end);
    else joined.push({ start, end });
  }
  return joined;
}
