import { EPSILON_SECONDS } from '../../../base/time';
import { type Group, link } from '../../../project/edits/links';
import { updateStrips } from '../../../project/edits/strips';
import { endOf, mediaRefs, STRIP_LANES } from '../../../project/media';
import type { Project } from '../../../project/schema';
import { countedEnd, layOut } from '../../../project/spans';
import { clipOfStrip } from '../../../runtime/summary';
import { clipLengths } from '../../state/clips';
import { isSameLength } from '../../state/edits/in-step';
import { UNDER_CAMERA } from '../../state/edits/under-camera';
import type { Read } from './read-drop';

/** A strip of any kind. */
interface Item extends Group {
  start: number;
  seconds: number;
  isNew: boolean;
  movesBody: boolean;
  isCycle: boolean;
}

/**
 * Links each strip that a drop added with those that start with it and belong to the same number:
 * the others of the drop, and earlier ones of its length. A dance that gains a camera is put back
 * where it was authored.
 */
export function linkNumbers(
  before: Project,
  after: Project,
  character: number,
  read: Read,
): Project {
  const items = itemsOf(before, after, character, read);
  let project = after;
  for (const item of items.filter(({ isNew }) => isNew)) {
    const parts = items.filter((other) => areOneNumber(item, other));
    if (parts.length < 2) continue;
    const media = parts.flatMap((part) => part.media);
    project = link(project, { ids: parts.flatMap(({ ids }) => ids), media });
    if (!media.some(({ lane }) => lane === 'cameras')) continue;
    const dances = parts.filter(({ movesBody }) => movesBody).flatMap(({ ids }) => ids);
    project = updateStrips(project, dances, UNDER_CAMERA);
  }
  return project;
}

function areOneNumber(added: Item, other: Item): boolean {
  if (Math.abs(added.start - other.start) > EPSILON_SECONDS) return false;
  if (isSameLength(added, other)) return true;
  return other.isNew && !isFiller(added, other) && !isFiller(other, added);
}

/** A cycle or a brief motion beside a long song is not its dance, and trimming it must not cut the song. */
function isFiller(item: Item, beside: Item): boolean {
  const isMotionBesideMedium = item.ids.length > 0 && beside.media.length > 0;
  return item.isCycle || (isMotionBesideMedium && item.seconds < beside.seconds / 4);
}

function itemsOf(before: Project, after: Project, character: number, read: Read): Item[] {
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
