import type { Text } from '../../base/text';
import { EPSILON_SECONDS } from '../../base/time';
import { isStripRef, type MediaFiles, type MediaRef, startOf } from '../media';
import type { Id, Project } from '../schema';
import { type ClipSeconds, clipSecondsOn, findSpan, findStrips } from './find';
import { type Group, relink, withLinked } from './links';
import { splitMedia } from './media';
import { splitStrip } from './split';

interface LinkedSplit {
  project: Project;
  /** The pieces after the cut. */
  later: Group;
  refusals: Text[];
  caveats: Text[];
}

/**
 * Splits at `time` the strips of a group and those linked to them. The pieces after the cut get a
 * new link, so that each half of a song moves with its half of the dance. If one strip of a link
 * cannot be split, none of that link is.
 */
export function splitLinked(
  before: Project,
  chosen: Group,
  time: number,
  clipSeconds: ClipSeconds,
  read: MediaFiles,
): LinkedSplit {
  const links = new Map(
    itemsOf(chosen)
      .map((part) => withLinked(before, part))
      .map((all) => [JSON.stringify(all), all]),
  );
  const total: LinkedSplit = {
    project: before,
    later: { ids: [], media: [] },
    refusals: [],
    caveats: [],
  };
  for (const group of links.values()) {
    const { project, later, refusals, caveats } = splitTogether(
      total.project,
      group,
      time,
      clipSeconds,
      read,
    );
    total.refusals.push(...refusals);
    if (refusals.length > 0) continue;
    total.project = project;
    total.later = {
      ids: [...total.later.ids, ...later.ids],
      media: [...total.later.media, ...later.media],
    };
    total.caveats.push(...caveats);
  }
  return total;
}

function itemsOf({ ids, media }: Group): Partial<Group>[] {
  return [...ids.map((id) => ({ ids: [id] })), ...media.map((ref) => ({ media: [ref] }))];
}

/** Cuts the strips of one link. */
function splitTogether(
  before: Project,
  { ids, media }: Group,
  time: number,
  clipSeconds: ClipSeconds,
  read: MediaFiles,
): LinkedSplit {
  const later = { ids: [] as Id[], media: [] as MediaRef[] };
  const refusals: Text[] = [];
  const caveats: Text[] = [];
  let project = before;
  for (const { character, strip } of findStrips(before, ids)) {
    const seconds = clipSecondsOn(character, clipSeconds);
    const { start = time, playEnd = time } = findSpan(project, strip.id, seconds)?.span ?? {};
    if (start > time - EPSILON_SECONDS || playEnd < time + EPSILON_SECONDS) continue;
    const result = splitStrip(project, strip.id, time, seconds);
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
  project = itemsOf(later).reduce((now, piece) => splitLinkAt(now, piece, time), project);
  return { project, later, refusals, caveats };
}

/** Splits the link of `piece` in two: what starts before `time`, and the rest. */
function splitLinkAt(project: Project, piece: Partial<Group>, time: number): Project {
  const all = withLinked(project, piece);
  const isLater = (start: number): boolean => start > time - EPSILON_SECONDS;
  const ids = findStrips(project, all.ids).flatMap(({ strip }) =>
    isLater(strip.start) ? strip.id : [],
  );
  const media = all.media.filter((ref) => isLater(startOf(project, ref)));
  const isWhole = ids.length + media.length === all.ids.length + all.media.length;
  return isWhole ? project : relink(project, { ids, media });
}
