import { EPSILON_SECONDS } from '../../base/time';
import type { Id, Project, Strip } from '../schema';
import { layOut, type Span } from '../spans';
import { type ClipSeconds, findSpan } from './find';
import { tidy } from './patch';
import { moveStrips, updateStrips } from './strips';
import { type TimeEdit, trimEnd } from './trim';

/** A join between two strips: A hands over to B. */
export interface Join {
  a: Span;
  b: Span;
}

export type JoinTime = 'aStart' | 'aEnd' | 'bStart' | 'bEnd';

/**
 * The join into strip `id`. If there is no window, A is the previous strip, so that the pair stays
 * editable while its times are typed in one by one.
 */
export function findJoin(project: Project, id: Id, clipSeconds: ClipSeconds): Join | undefined {
  const found = findSpan(project, id, clipSeconds);
  if (!found) return undefined;
  const { span: b, spans } = found;
  const a: Span | undefined = b.from ?? spans[spans.indexOf(b) - 1];
  return a && { a, b };
}

/** Every join among one layer's strips, as `findJoin` gives them, from a single layout. */
export function listJoins(strips: readonly Strip[], clipSeconds: ClipSeconds): Join[] {
  const spans = layOut(strips, clipSeconds);
  return spans.slice(1).map((b, i) => ({ a: b.from ?? spans[i], b }));
}

export function joinTimes({ a, b }: Join): Record<JoinTime, number> {
  const aEnd = a.end === Infinity ? a.playEnd : a.end;
  return { aStart: a.start, aEnd, bStart: b.start, bEnd: b.playEnd };
}

/** Sets one of a join's four times. A start moves its strip; an end calls `trim`. A stays first. */
export function setJoinTime(
  project: Project,
  id: Id,
  which: JoinTime,
  time: number,
  clipSeconds: ClipSeconds,
  trim: TimeEdit = trimEnd,
): Project {
  const join = findJoin(project, id, clipSeconds);
  if (!join) return project;
  const { a, b } = join;
  const gap = Math.min(1 / project.fps, b.start - a.start);
  switch (which) {
    case 'aStart':
      return moveStrips(project, [a.strip.id], Math.min(time, b.start - gap) - a.start);
    case 'aEnd':
      return setHandover(project, join, time, clipSeconds, trim);
    case 'bStart':
      return moveStrips(project, [id], Math.max(time, a.start + gap) - b.start);
    case 'bEnd':
      return trim(project, id, time, clipSeconds);
  }
}

/** An endless or clamped A lasts until B has faded in, so B's fade sets where it ends. */
function setHandover(
  project: Project,
  { a, b }: Join,
  time: number,
  clipSeconds: ClipSeconds,
  trim: TimeEdit,
): Project {
  const fadeIn = tidy(Math.max(0, time - b.start));
  const holds = a.end > a.playEnd + EPSILON_SECONDS && time >= a.playEnd;
  if (a.strip.loop < 0 || holds) return updateStrips(project, [b.strip.id], { fadeIn });
  const trimmed = trim(project, a.strip.id, time, clipSeconds);
  const lingers = a.strip.clamp && b.strip.fadeIn > fadeIn;
  return lingers ? updateStrips(trimmed, [b.strip.id], { fadeIn }) : trimmed;
}
