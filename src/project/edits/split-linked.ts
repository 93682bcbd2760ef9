import type { Text } from '../../core/text';
import { EPSILON_SECONDS } from '../../core/time';
import { isStripRef, type MediaFiles, type MediaRef, startOf } from '../media';
import type { Id, Project } from '../schema';
import { type ClipSeconds, findSpan, findStrips } from './find';
import { type Group, relink, withLinked } from './links';
import { splitMedia } from './media';
import { splitStrip } from './split';

export interface LinkedSplit {
  project: Project;
  /** The pieces after the cut. */
  later: Group;
  refusals: Text[];
  caveats: Text[];
}

/**
 * Cuts the strips of a group, and those linked to them, that play across `time`. What then lies
 * after the cut gets a link of its own, so that each half of a song moves with its half of the dance.
 */
export function splitLinked(
  before: Project,
  chosen: Group,
  time: number,
  clipSeconds: ClipSeconds,
  read: MediaFiles,
): LinkedSplit {
  const { ids, media } = withLinked(before, chosen);
  const later = { ids: [] as Id[], media: [] as MediaRef[] };
  const refusals: Text[] = [];
  const caveats: Text[] = [];
  let project = before;
  for (const id of ids) {
    const { start = time, playEnd = time } = findSpan(project, id, clipSeconds)?.span ?? {};
    if (start > time - EPSILON_SECONDS || playEnd < time + EPSILON_SECONDS) continue;
    const result = splitStrip(project, id, time, clipSeconds);
    if ('refusal' in result) refusals.push(result.refusal);
    else {
      if (result.caveat) caveats.push(result.caveat);
      project = result.project;
      later.ids.push(...result.ids.slice(1));
    }
  }
  for (const ref of media.filter(isStripRef)) {
    const piece = splitMedia(project, ref, time, read);
    if (!piece) continue;
    project = piece.project;
    later.media.push(piece.ref);
  }
  const pieces = [
    ...later.ids.map((id) => ({ ids: [id] })),
    ...later.media.map((ref) => ({ media: [ref] })),
  ];
  project = pieces.reduce((now, piece) => parted(now, piece, time), project);
  return { project, later, refusals, caveats };
}

/** Parts what is linked to `piece` into what starts before `time` and the rest. */
function parted(project: Project, piece: Partial<Group>, time: number): Project {
  const all = withLinked(project, piece);
  const isLater = (start: number): boolean => start > time - EPSILON_SECONDS;
  const ids = findStrips(project, all.ids).flatMap(({ strip }) =>
    isLater(strip.start) ? strip.id : [],
  );
  const media = all.media.filter((ref) => isLater(startOf(project, ref)));
  const isWhole = ids.length + media.length === all.ids.length + all.media.length;
  return isWhole ? project : relink(project, { ids, media });
}
