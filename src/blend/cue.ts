import { EPSILON_SECONDS } from '../base/time';
import type { PlannedStrip } from './plan';
import { takeover } from './timing';

export function isCue({ cueEnd }: PlannedStrip): boolean {
  return cueEnd !== undefined;
}

/**
 * A cue's weight before `takeover`, which is its fade in, is applied. The lower of the two fades
 * counts, as on any strip. With no fade out it has its full weight up to its last instant.
 */
export function cueWeight(strip: PlannedStrip, time: number): number {
  const { cueEnd = Infinity, fadeOut, weight } = strip;
  if (fadeOut === 0) return time > cueEnd + EPSILON_SECONDS ? 0 : weight;
  const falling = Math.max(0, (cueEnd - time) / fadeOut);
  const rising = strip.blend === 'inertial' ? 1 : takeover(strip, time);
  return falling >= rising ? weight : (weight * falling) / rising;
}

/** The times other than its start and end at which a cue's weight bends or jumps. */
export function cueBends({ cueEnd, fadeOut, windowEnd, start, end }: PlannedStrip): number[] {
  if (cueEnd === undefined) return [];
  return [windowEnd, cueEnd - fadeOut, cueEnd].filter((time) => time > start && time < end);
}
