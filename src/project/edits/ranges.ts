import { produce } from 'immer';
import { LIMITS } from '../../base/limits';
import { clamp } from '../../rig/math';
import { type NamedRange, type Project, rangeSchema } from '../schema';
import { patch, tidy } from './patch';

/** Ranges are addressed by their index, and keep their order when they move. */

const BLANK: NamedRange = { ...rangeSchema.parse({ name: '?', end: 1 }), name: '', end: 0 };

/** Appends a range. Its name gets a number if another range has it. */
export function addRange(
  project: Project,
  range: Pick<NamedRange, 'name' | 'start' | 'end'> & Partial<NamedRange>,
): Project {
  const added = { ...project, ranges: [...project.ranges, { ...BLANK }] };
  return updateRange(added, project.ranges.length, range);
}

/** A range keeps a unique name and lasts at least a frame, so one end stops short of the other. */
export function updateRange(
  project: Project,
  index: number,
  changes: Partial<NamedRange>,
): Project {
  const before = project.ranges[index];
  if (!before) return project;
  const frame = 1 / project.fps;
  let { start, end } = { ...before, ...changes };
  const latest = changes.end === undefined ? end : LIMITS.seconds;
  if (changes.start !== undefined) start = tidy(Math.max(0, Math.min(start, latest - frame)));
  if (changes.end !== undefined) end = tidy(clamp(end, start + frame, LIMITS.seconds));
  const others = project.ranges.filter((range) => range !== before).map(({ name }) => name);
  const wanted = changes.name?.trim() || before.name;
  let name = wanted;
  for (let n = 2; others.includes(name); n++) name = `${wanted} ${n}`;
  return produce(project, ({ ranges }) => patch(ranges[index], { ...changes, name, start, end }));
}

/** Sets one end to a typed time. If that is beyond the other end, the whole range moves. */
export function setRangeEnd(
  project: Project,
  index: number,
  edge: 'start' | 'end',
  time: number,
): Project {
  const range = project.ranges[index];
  const isBeyond = range && (edge === 'start' ? time >= range.end : time <= range.start);
  return isBeyond
    ? moveRange(project, index, time - range[edge])
    : updateRange(project, index, { [edge]: time });
}

/** Moves both ends, keeping the range between 0 and the longest possible timeline. */
export function moveRange(project: Project, index: number, seconds: number): Project {
  const range = project.ranges[index];
  if (!range) return project;
  const shift = clamp(seconds, -range.start, Math.max(0, LIMITS.seconds - range.end));
  return updateRange(project, index, { start: range.start + shift, end: range.end + shift });
}

export function removeRange(project: Project, index: number): Project {
  return produce(project, ({ ranges }) => {
    ranges.splice(index, 1);
  });
}

/** Undefined restores the credits that the files state. */
export function setCredits(project: Project, credits: Project['credits']): Project {
  return produce(project, (draft) => patch<Project>(draft, { credits }));
}
