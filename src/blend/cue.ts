import { EPSILON_SECONDS } from '../base/time';
import type { PlannedStrip } from './plan';
import { takeover } from './timing';

export function isCue({ cueEnd }: PlannedStrip): boolean {
  return cueEnd !== undefined;
}

/**
 * A cue's own weight, which it has however far it has taken over. Its fade out counts only once it
 * is lower than the fade in, as on any strip. With no fade it is whole up to its last instant.
 */
export function cueWeight(strip: PlannedStrip, time: number): number {
  const { cueEnd = Infinity, fadeOut, weight } = strip;
  if (fadeOut === 0) return time > cueEnd + EPSILON_SECONDS ? 0 : weight;
  const falling = Math.max(0, (cueEnd - time) / fadeOut);
  const rising = strip.blend === 'inertial' ? 1 : takeover(strip, time);
  return falling >= rising ? weight : (weight * falling) / rising;
}

/** The times other than its start and end at which a cue's say in the pose bends or jumps. */
export function cueBends({ cueEnd, fadeOut, windowEnd, start, end }: PlannedStrip): number[] {
  if (cueEnd === undefined) return [];
  return [windowEnd, cueEnd - fadeOut, cueEnd].filter((time) => time > start && time < end);
}
