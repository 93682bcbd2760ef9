import { type Gait, phaseWithin } from '../../blend/gait';
import type { PlannedStrip } from '../../blend/plan';
import { playedUpTo, shownPart } from '../../blend/timing';
import { type Interval, mergedIntervals } from '../../rig/contacts';

/** In strides: a brief touch is measured as if it were this long on either side, and a briefer lift is none. */
const LEAST_REACH = 0.1;
const SHORTEST_LIFT = 0.05;

const known = new WeakMap<Gait, WeakMap<readonly Interval[], Interval[]>>();

/**
 * How far a strip is into one of its `contacts` at a time in its clip: 1 in the middle, 0 at either
 * end, and below 0 outside.
 *
 * Summed by weight over gaits that are in step, it gives a contact that shortens as the stride grows,
 * so the leg can reach both of its ends. By a vote, half a run would stand for as long as a walk.
 */
export function contactDepth(
  strip: PlannedStrip,
  gait: Gait,
  contacts: readonly Interval[],
  time: number,
): number {
  const lists = known.get(gait) ?? new WeakMap<readonly Interval[], Interval[]>();
  const phases = lists.get(contacts) ?? inPhase(strip, gait, contacts);
  known.set(gait, lists.set(contacts, phases));
  if (phases.length === 0) return -1;

  const phase = phaseWithin(gait, playedUpTo(strip, time));
  let depth = -Infinity;
  for (const { start, end } of phases) {
    const reach = Math.max((end - start) / 2, LEAST_REACH);
    depth = Math.max(depth, Math.min(phase - start, end - phase) / reach);
  }
  return depth;
}

/** Contacts by phase. Those of a closed cycle are given for the passes before and after it too. */
function inPhase(strip: PlannedStrip, gait: Gait, contacts: readonly Interval[]): Interval[] {
  const { from, to } = shownPart(strip);
  const own = contacts
    .filter(({ start, end }) => end >= from && start <= to)
    .map(({ start, end }) => [Math.max(start, from), Math.min(end, to)])
    .map((ends) => ends.map((time) => phaseWithin(gait, playedUpTo(strip, time))));
  const shifts = gait.repeat?.isClosed ? [-gait.repeat.strides, 0, gait.repeat.strides] : [0];
  const all = shifts.flatMap((shift) =>
    own.map((ends) => ({ start: Math.min(...ends) + shift, end: Math.max(...ends) + shift })),
  );
  return mergedIntervals(all, SHORTEST_LIFT);
}
