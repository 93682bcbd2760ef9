import { EPSILON_SECONDS } from '../base/time';
import { clamp } from '../rig/math';
import type { PlannedStrip, Stride } from './plan';

/**
 * Keeps two cycles of different lengths in step through their window. Both play at one shared rate
 * of steps, which eases from the outgoing strip's to the incoming one's.
 *
 * Neither strip changes outside the window. The outgoing one is on time as the window opens and the
 * incoming one as it closes, and each is off its time only while its weight is low.
 */

/** Gives each paced window's `Stride` to its two strips. `strips` are one layer's, in order of start. */
export function keepInStep(strips: readonly PlannedStrip[]): void {
  for (const [i, strip] of strips.entries()) {
    const { start, windowEnd: end, pace, blend } = strip;
    if (pace === 1 || end <= start || blend === 'step' || blend === 'inertial') continue;
    const from = strips.findLast(
      ({ playEnd }, j) => j < i && Math.abs(playEnd - end) <= EPSILON_SECONDS,
    );
    if (from) from.leaving = strip.entering = { start, end, pace };
  }
}

/** How many seconds ahead of its own time the outgoing strip is. */
export function leavingLead({ start, end, pace }: Stride, time: number): number {
  return (pace - 1) * (end - start) * easedArea(clamp((time - start) / (end - start), 0, 1));
}

/** Likewise for the incoming strip. */
export function enteringLead({ start, end, pace }: Stride, time: number): number {
  return (1 - 1 / pace) * (end - start) * easedArea(clamp((end - time) / (end - start), 0, 1));
}

/** The area under smoothstep, from 0 to u. */
function easedArea(u: number): number {
  return u * u * u * (1 - u / 2);
}
