import { EPSILON_SECONDS } from '../../base/time';
import { footKey, intervalsOfEdit } from '../../bind/modifiers/contacts';
import { type Contacts, type Interval, mergedIntervals } from '../../rig/contacts';
import { clamp } from '../../rig/math';
import { SIDES, type Side } from '../../rig/roles';
import type { Passes } from '../passes';
import type { Id, Project } from '../schema';
import type { Span } from '../spans';
import { updateStrips } from './strips';

/** The marks that a strip shows for the character's foot on `side`, in seconds from its clip's start. */
export interface FootMarks {
  span: Span;
  passes: Passes;
  side: Side;
  marks: readonly Interval[];
}

/** The ends of a mark that are moved, as the timeline shows them. */
export type MarkGrip = 'start' | 'end' | 'both';

/** On the timeline: how long a new mark is, and the shortest that a mark can be made. */
const NEW_SECONDS = 0.2;
const SHORTEST_SECONDS = 1 / 60;

/** The strip's own marks for a foot, or else those that were `found`. */
export function footMarks(span: Span, passes: Passes, side: Side, found: Contacts): FootMarks {
  const { strip, clipStart, clipSeconds } = span;
  const edited = strip.contacts?.[footKey(side, strip.mirror)];
  const marks = edited
    ? intervalsOfEdit(edited, clipStart, clipSeconds)
    : found.feet[SIDES.indexOf(side)].steps;
  return { span, passes, side, marks };
}

/** Adds a mark around a time on the timeline. It joins any that it overlaps. */
export function addMark(project: Project, foot: FootMarks, time: number): Project {
  const { span, passes, marks } = foot;
  const done = passes.at(time);
  // The strip's very end belongs to the pass before it.
  const pass = Math.max(0, Math.floor(time < span.playEnd ? done : done - EPSILON_SECONDS));
  const middle = (done - pass - passes.shareOf(0)) * secondsPerPass(passes);
  const half = (NEW_SECONDS * span.speed) / 2;
  const [start, end] = [middle - half, middle + half].map((at) => clamp(at, 0, span.clipSeconds));
  return setMarks(project, foot, [...marks, { start, end }]);
}

/** Moves a mark, or one end of it, `from` one time on the timeline `to` another, as far as its clip allows. */
export function moveMark(
  project: Project,
  foot: FootMarks,
  index: number,
  grip: MarkGrip,
  from: number,
  to: number,
): Project {
  const { strip, speed, clipSeconds } = foot.span;
  const shift = (foot.passes.at(to) - foot.passes.at(from)) * secondsPerPass(foot.passes);
  let { start, end } = foot.marks[index];
  const shortest = Math.min(end - start, SHORTEST_SECONDS * speed);
  if (grip === 'both') {
    const moved = clamp(shift, -start, clipSeconds - end);
    [start, end] = [start + moved, end + moved];
  } else if ((grip === 'start') === strip.reverse)
    end = clamp(end + shift, start + shortest, clipSeconds);
  else start = clamp(start + shift, 0, end - shortest);
  return setMarks(project, foot, foot.marks.with(index, { start, end }));
}

export function removeMark(project: Project, foot: FootMarks, index: number): Project {
  return setMarks(project, foot, foot.marks.toSpliced(index, 1));
}

/** Goes back to the contacts that are found. */
export function resetMarks(project: Project, ids: readonly Id[]): Project {
  return updateStrips(project, ids, { contacts: undefined });
}

/** How far through its clip one pass takes a strip. Negative if it is reversed. */
function secondsPerPass({ shareOf }: Passes): number {
  return 1 / (shareOf(1) - shareOf(0));
}

function setMarks(
  project: Project,
  { span, side }: FootMarks,
  marks: readonly Interval[],
): Project {
  const inFile = (time: number): number => Math.round((span.clipStart + time) * 1e6) / 1e6;
  const edited = mergedIntervals(marks, EPSILON_SECONDS).map(({ start, end }): [number, number] => [
    inFile(start),
    inFile(end),
  ]);
  return updateStrips(project, [span.strip.id], ({ contacts, mirror }) => ({
    contacts: { ...contacts, [footKey(side, mirror)]: edited },
  }));
}
