import { EPSILON_SECONDS } from '../../../base/time';
import { type Group, link } from '../../../project/edits/links';
import { updateStrips } from '../../../project/edits/strips';
import { endOf, mediaRefs, STRIP_LANES } from '../../../project/media';
import type { Project } from '../../../project/schema';
import { countedEnd, layOut } from '../../../project/spans';
import { clipOfStrip } from '../../../runtime/summary';
import { clipLengths } from '../../state/clips';
import { isSameLength } from '../../state/edits/dance-timing';
import { UNDER_CAMERA } from '../../state/edits/under-camera';
import type { LoadedFiles } from './read-drop';

/** A strip of any kind. */
interface Item extends Group {
  start: number;
  seconds: number;
  isNew: boolean;
  movesBody: boolean;
  isCycle: boolean;
}

/**
 * Links each newly added strip with the strips of its dance set: those that start at the same time
 * and either came in the same drop or have the same length. A dance that gains a camera goes back
 * to its authored position.
 */
export function linkDanceSets(
  before: Project,
  after: Project,
  character: number,
  read: LoadedFiles,
): Project {
  const items = itemsOf(before, after, character, read);
  let project = after;
  for (const item of items.filter(({ isNew }) => isNew)) {
    const parts = items.filter((other) => areOneSet(item, other));
    if (parts.length < 2) continue;
    const media = parts.flatMap((part) => part.media);
    project = link(project, { ids: parts.flatMap(({ ids }) => ids), media });
    if (!media.some(({ lane }) => lane === 'cameras')) continue;
    const dances = parts.filter(({ movesBody }) => movesBody).flatMap(({ ids }) => ids);
    project = updateStrips(project, dances, UNDER_CAMERA);
  }
  return project;
}

function areOneSet(added: Item, other: Item): boolean {
  if (Math.abs(added.start - other.start) > EPSILON_SECONDS) return false;
  if (isSameLength(added, other)) return true;
  return other.isNew && !isFiller(added, other) && !isFiller(other, added);
}

/** A cycle or a short motion is not linked to a long song, as trimming it would cut the song. */
function isFiller(item: Item, beside: Item): boolean {
  const isMotionBesideMedium = item.ids.length > 0 && beside.media.length > 0;
  return item.isCycle || (isMotionBesideMedium && item.seconds < beside.seconds / 4);
}

function itemsOf(before: Project, after: Project, character: number, read: LoadedFiles): Item[] {
  const { model, layers } = after.characters[character];
  const oldFiles = new Set(
    before.characters[character].layers.flatMap(({ strips }) => strips.map(({ file }) => file)),
  );
  const spans = layers.flatMap(({ strips }) => layOut(strips, clipLengths(read.files, model)));
  const motions = spans.map((span): Item => {
    const { movesBody = true, isCycle = false } = clipOfStrip(read.files, model, span.strip) ?? {};
    const { id, file, start } = span.strip;
    const seconds = countedEnd(span) - start;
    return { ids: [id], media: [], start, seconds, isNew: !oldFiles.has(file), movesBody, isCycle };
  });
  const media = mediaRefs(after, STRIP_LANES).map((ref): Item => {
    const strip = after[ref.lane][ref.index];
    return {
      ids: [],
      media: [ref],
      start: strip.start,
      seconds: endOf(read, ref.lane, strip) - strip.start,
      isNew: ref.index >= before[ref.lane].length,
      movesBody: false,
      isCycle: false,
    };
  });
  return [...motions, ...media];
}
