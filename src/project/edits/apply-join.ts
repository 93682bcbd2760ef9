import { EPSILON_SECONDS } from '../../base/time';
import { endOf } from '../media';
import type { Id, Project } from '../schema';
import { carryLinks, type Lengths } from './carry-links';
import { withLinked } from './links';
import { trimMedia, updateMedia } from './media';
import { tidy } from './patch';
import { stripsAfter } from './ripple';
import { moveStrips, type StripSettings, updateStrips } from './strips';
import { rippleTimed } from './timed';

/** One way to join two strips, as plain data. */
export interface JoinEdit {
  a: { id: Id; settings: StripSettings };
  b: { id: Id; settings: StripSettings };
  /** How far the strips after B move, to keep their distance from its end. */
  rippleSeconds: number;
  window: { start: number; end: number };
}

/** Applies a join. Anything linked to either strip stays in sync, and their sounds crossfade. */
export function applyJoin(project: Project, edit: JoinEdit, lengths: Lengths): Project {
  const { a, b, rippleSeconds } = edit;
  const ofA = new Set(withLinked(project, { ids: [a.id] }).ids);
  const later = stripsAfter(project, [b.id]).filter((id) => !ofA.has(id));
  const joined = [a, b].reduce(
    (now, { id, settings }) => carryLinks(now, updateStrips(now, [id], settings), id, lengths),
    project,
  );
  const moved = rippleTimed(project, moveStrips(joined, later, rippleSeconds));
  return ofA.has(b.id) ? moved : crossfadeSounds(moved, edit, lengths);
}

/** Fades A's sounds out and B's sounds in over the window, trimming both to it. */
function crossfadeSounds(before: Project, { a, b, window }: JoinEdit, lengths: Lengths): Project {
  const songsOf = (id: Id): number[] =>
    withLinked(before, { ids: [id] }).media.flatMap(({ lane, index }) => {
      if (lane !== 'sounds') return [];
      const song = before.sounds[index];
      const shared =
        Math.min(window.end, endOf(lengths.media, lane, song)) - Math.max(window.start, song.start);
      return shared > EPSILON_SECONDS ? index : [];
    });
  const [leaving, entering] = [a, b].map(({ id }) => songsOf(id));
  if (leaving.length === 0 || entering.length === 0) return before;
  const seconds = tidy(window.end - window.start);
  let project = before;
  for (const index of leaving) {
    const [ref, song] = [{ lane: 'sounds', index } as const, before.sounds[index]];
    const end = Math.min(window.end, endOf(lengths.media, 'sounds', song));
    project = trimMedia(project, ref, 'end', end, lengths.media);
    project = updateMedia(project, ref, { fadeOut: Math.max(song.fadeOut, seconds) });
  }
  for (const index of entering) {
    const [ref, song] = [{ lane: 'sounds', index } as const, before.sounds[index]];
    project = trimMedia(project, ref, 'start', Math.max(window.start, song.start), lengths.media);
    project = updateMedia(project, ref, { fadeIn: Math.max(song.fadeIn, seconds) });
  }
  return project;
}
