import { EPSILON_SECONDS } from '../../../base/time';
import { tidy } from '../../../project/edits/patch';
import type { Strip } from '../../../project/schema';
import type { Span } from '../../../project/spans';

/**
 * The trim and speed that match a song, camera or face clip of `seconds` to the dance at `start`,
 * which may have been edited before they were added. A file whose length is closer to the edited
 * dance is taken to be cut already, and gets no changes.
 */
export function timingOfDance(
  dances: readonly Span[],
  start: number,
  seconds: number,
): Partial<Pick<Strip, 'in' | 'out' | 'speed'>> {
  const dance = dances.find((span) => Math.abs(span.start - start) < EPSILON_SECONDS);
  if (!dance || dance.strip.reverse || dance.strip.loop !== 1 || dance.in >= seconds) return {};
  const { clipSeconds, cycleSeconds, strip } = dance;
  const isCutToFit = Math.abs(seconds - cycleSeconds) < Math.abs(seconds - clipSeconds) / 2;
  if (isCutToFit || !isSameLength({ seconds }, { seconds: clipSeconds })) return {};
  return {
    ...(dance.in > 0 && { in: tidy(dance.in) }),
    ...(strip.out !== undefined && dance.out < seconds && { out: tidy(dance.out) }),
    ...(strip.speed !== 1 && { speed: strip.speed }),
  };
}

/** The least ratio of lengths at which a dance, a camera and a song count as the same length. */
const SAME_LENGTH = 0.75;
export function isSameLength(a: { seconds: number }, b: { seconds: number }): boolean {
  return lengthRatio(a.seconds, b.seconds) >= SAME_LENGTH;
}

export function lengthRatio(a: number, b: number): number {
  return a === b ? 1 : Math.min(a, b) / Math.max(a, b);
}
