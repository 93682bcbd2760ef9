import { EPSILON_SECONDS } from '../../base/time';
import type { Id, Project } from '../schema';
import { countedEnd, layOut } from '../spans';
import { replaceStrips } from './edit-layers';
import { type ClipSeconds, findSpan } from './find';
import { followLinks, withLinked, withoutLoneLinks } from './links';
import { tidy } from './patch';
import { moveStrips } from './strips';
import { rippleTimed } from './timed';
import type { TimeEdit } from './trim';

/** The strips that start after any of `ids` on the same layer, except `ids` and their links. */
export function stripsAfter(project: Project, ids: readonly Id[]): Id[] {
  const chosen = new Set(ids);
  const linked = new Set(withLinked(project, { ids }).ids);
  return project.characters
    .flatMap(({ layers }) => layers)
    .flatMap(({ strips }) => {
      const first = Math.min(...strips.filter(({ id }) => chosen.has(id)).map((s) => s.start));
      return strips.filter(({ id, start }) => !linked.has(id) && start > first + EPSILON_SECONDS);
    })
    .map(({ id }) => id);
}

/**
 * Removes strips and closes the gaps. Later strips move back by the time from each removed strip's
 * start to the next one's (or to its end), so its incoming window passes to the next strip.
 */
export function rippleRemove(
  project: Project,
  ids: readonly Id[],
  clipSeconds: ClipSeconds,
): Project {
  const unwanted = new Set(ids);
  const closed = replaceStrips(project, ({ strips }) => {
    const spans = layOut(strips, clipSeconds);
    const shifts = new Map<Id, number>();
    let freedSeconds = 0;
    for (const [i, span] of spans.entries()) {
      if (!unwanted.has(span.strip.id)) shifts.set(span.strip.id, freedSeconds);
      else if (!span.inside) {
        const next = spans.slice(i + 1).find(({ inside }) => !inside);
        const end = span.strip.loop < 0 ? span.playEnd : countedEnd(span);
        if (next) freedSeconds += Math.min(end, next.start) - span.start;
      }
    }
    return strips.flatMap((strip) => {
      const shift = shifts.get(strip.id);
      if (shift === undefined) return [];
      return shift === 0 ? strip : { ...strip, start: tidy(Math.max(0, strip.start - shift)) };
    });
  });
  return rippleTimed(project, withoutLoneLinks(followLinks(project, closed)));
}

/** Moves strips, and with them the later strips of their layers. */
export function rippleMove(project: Project, ids: readonly Id[], seconds: number): Project {
  return rippleTimed(project, moveStrips(project, [...ids, ...stripsAfter(project, ids)], seconds));
}

/** Wraps an edit of a strip's end, so that the later strips of its layer move with it. */
export function rippleEnd(edit: TimeEdit): TimeEdit {
  return (project, id, time, clipSeconds) => {
    const edited = edit(project, id, time, clipSeconds);
    const [before, after] = [project, edited].map(
      (p) => findSpan(p, id, clipSeconds)?.span.playEnd,
    );
    const seconds = (after ?? 0) - (before ?? 0);
    return Number.isFinite(seconds)
      ? rippleTimed(edited, moveStrips(edited, stripsAfter(project, [id]), seconds))
      : edited;
  };
}
