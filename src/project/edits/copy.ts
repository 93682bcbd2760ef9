import { produce } from 'immer';
import { isInline } from '../../bind/inline-clip';
import { clamp } from '../../rig/math';
import { createLayer, nextId } from '../create';
import { isWithinLimits } from '../limits';
import { endOf, isStripRef, type MediaLane, type MediaRef, startOf } from '../media';
import type { Character, Id, Layer, Project, Strip } from '../schema';
import { countedEnd, spanAlone } from '../spans';
import type { Lengths } from './carry-links';
import { clipSecondsOn, findLayer, findStrips } from './find';
import { type Group, link, withLinked } from './links';
import { listFile } from './list-file';
import { isSame, tidy } from './patch';
import { rippleMove, stripsAfter } from './ripple';

type FileEntry = Project['files'][string];
type MediaItem = Project[MediaLane][number];

interface Copied {
  /** Seconds from the earliest selected item. It may be negative for a linked item. */
  offset: number;
  /** Its file's entry in the library when it was copied. */
  entry?: FileEntry;
}

interface StripCopy extends Copied {
  strip: Strip;
  /** The layer that it was on, and that layer's index. */
  layer: Layer;
  level: number;
  /** Whether it was selected, is linked on the same character, or is a `partner` on another. */
  role: 'chosen' | 'linked' | 'partner';
}

interface MediaCopy extends Copied {
  lane: MediaLane;
  item: MediaItem;
}

export type Copy = StripCopy | MediaCopy;

/** The project after a paste, and the copies of what was selected. */
export interface Pasted extends Group {
  project: Project;
}

interface PastePlace {
  time: number;
  character: number;
  /** If absent, each strip goes on the layer that it came from. */
  layer?: Id;
}

/** Copies some strips of one character, or some media, and all that is linked to them. */
export function copyGroup(project: Project, chosen: Group): Copy[] {
  const picked = findStrips(project, chosen.ids);
  const earliest = earliestStart(project, chosen);
  const { ids, media } = withLinked(project, chosen);
  const pickedIds = new Set(chosen.ids);
  const entryOf = (file?: string): FileEntry | undefined =>
    file !== undefined && Object.hasOwn(project.files, file) ? project.files[file] : undefined;
  const strips = findStrips(project, ids).map(({ character, layer, strip }): StripCopy => {
    const file = isInline(strip) ? undefined : (strip.file ?? character.model);
    const isPartner = character !== picked.at(0)?.character;
    return {
      strip: { ...strip, file },
      offset: strip.start - earliest,
      entry: entryOf(file),
      layer,
      level: character.layers.indexOf(layer),
      role: pickedIds.has(strip.id) ? 'chosen' : isPartner ? 'partner' : 'linked',
    };
  });
  const others = media.map((ref): MediaCopy => {
    const item = project[ref.lane][ref.index];
    const entry = 'file' in item ? entryOf(item.file) : undefined;
    return { lane: ref.lane, item, offset: startOf(project, ref) - earliest, entry };
  });
  return [...strips, ...others];
}

/**
 * Pastes copies, linked to each other as their originals were. An identical sound, camera or marker
 * already at that time is reused. Undefined if the result would exceed a limit.
 */
export function paste(
  before: Project,
  copies: readonly Copy[],
  place: PastePlace,
): Pasted | undefined {
  const time = Math.max(place.time, ...copies.map(({ offset }) => -offset));
  const strips = copies.filter((copy) => 'strip' in copy);
  const chosen: Id[] = [];
  const media: MediaRef[] = [];
  const links = new Map<number, Group>();
  const addTo = (number: number | undefined, { ids = [], media = [] }: Partial<Group>): void => {
    if (number === undefined) return;
    const old = links.get(number) ?? { ids: [], media: [] };
    links.set(number, { ids: [...old.ids, ...ids], media: [...old.media, ...media] });
  };

  const { project: withLayers, layerOf } = findLayers(before, strips, place);
  let id = nextId(withLayers);
  const pasted = produce(withLayers, (draft) => {
    for (const copy of strips) {
      const { link: _, ...strip } = copy.strip;
      const start = tidy(time + copy.offset);
      const target = findLayer(draft, layerOf(copy))?.layer;
      target?.strips.push({ ...strip, ...currentClip(before, copy), id, start });
      if (strip.file !== undefined) listFile(draft.files, strip.file, copy.entry);
      if (copy.role === 'chosen') chosen.push(id);
      addTo(copy.strip.link, { ids: [id++] });
    }
    for (const { lane, item, offset, entry } of copies.filter((copy) => 'item' in copy)) {
      const placed = placedAt(item, tidy(time + offset));
      const there = strips.length > 0 ? before[lane].findIndex((old) => isTwin(old, placed)) : -1;
      const list: MediaItem[] = draft[lane];
      const ref = { lane, index: there >= 0 ? there : list.push(placed) - 1 };
      if ('file' in item) listFile(draft.files, item.file, entry);
      media.push(ref);
      addTo(item.link, { media: [ref] });
    }
  });
  const project = [...links.values()].reduce(link, pasted);
  return isWithinLimits(project) ? { project, ids: chosen, media } : undefined;
}

/**
 * Duplicates a group and all that is linked to it, in the same rows, right after the last ends.
 * In a medley, the later numbers make room, so that two songs never play at once.
 */
export function duplicate(project: Project, chosen: Group, lengths: Lengths): Pasted | undefined {
  const { ids, media } = withLinked(project, chosen);
  const places = findStrips(project, ids);
  const ends = [
    ...places.map(({ character, strip }) =>
      countedEnd(spanAlone(strip, clipSecondsOn(character, lengths.clipSeconds)(strip))),
    ),
    ...media
      .filter(isStripRef)
      .map(({ lane, index }) => endOf(lengths.media, lane, project[lane][index])),
  ];
  const copies = copyGroup(project, chosen);
  const offsets = copies.flatMap((copy) =>
    'lane' in copy && copy.lane === 'markers' ? [] : copy.offset,
  );
  const own = findStrips(project, chosen.ids).at(0)?.character;
  const character = own ? project.characters.indexOf(own) : 0;
  const end = Math.max(...ends);
  const time = end - Math.min(...offsets);
  const seconds = time - earliestStart(project, chosen);
  const later = stripsAfter(project, ids);
  const isInTheWay = withLinked(project, { ids: later }).media.some(
    (ref) => ref.lane === 'sounds' && startOf(project, ref) < end + seconds,
  );
  const hasSong = media.some(({ lane }) => lane === 'sounds');
  const cleared = hasSong && isInTheWay ? rippleMove(project, later, seconds) : project;
  return paste(cleared, copies, { time, character });
}

function earliestStart(project: Project, { ids, media }: Group): number {
  return Math.min(
    ...findStrips(project, ids).map(({ strip }) => strip.start),
    ...media.map((ref) => startOf(project, ref)),
  );
}

/**
 * Chooses the layer for each copy. The selected strips go on `place.layer` and above, or lower if
 * they would not fit. Without that layer, or with too few, missing layers are recreated.
 */
function findLayers(
  before: Project,
  copies: readonly StripCopy[],
  place: PastePlace,
): { project: Project; layerOf(copy: StripCopy): Id } {
  const { layers } = before.characters[place.character];
  const own = copies.filter(({ role }) => role !== 'partner');
  const anchor = own.find(({ role }) => role === 'chosen');
  const [lowest, highest] = [own.at(0)?.level ?? 0, own.at(-1)?.level ?? 0];
  const wanted = layers.findIndex(({ id }) => id === place.layer);
  const isMoved =
    anchor && wanted >= 0 && place.layer !== anchor.layer.id && highest - lowest < layers.length;
  const steps = isMoved
    ? clamp(wanted - anchor.level, -lowest, layers.length - 1 - highest)
    : undefined;

  const found = new Map<Layer, Id>();
  let id = nextId(before);
  const project = produce(before, (draft) => {
    for (const { layer, level, role } of copies) {
      if (found.has(layer)) continue;
      const partner = role === 'partner' ? findLayer(before, layer.id)?.layer : undefined;
      const moved = role !== 'partner' && steps !== undefined ? layers[level + steps] : undefined;
      const target =
        partner ?? moved ?? counterpart(before.characters[place.character], layer, level);
      if (!target) {
        const made = createLayer(id, { ...layer, solo: false, strips: [], cues: [], events: [] });
        draft.characters[place.character].layers.push(made);
      }
      found.set(layer, target?.id ?? id++);
    }
  });
  return { project, layerOf: ({ layer }) => found.get(layer) ?? layer.id };
}

/** The same layer, or one with the same name and mask. Any two first layers also match. */
function counterpart({ layers }: Character, layer: Layer, level: number): Layer | undefined {
  const signature = ({ name, mode, mask }: Layer): string => JSON.stringify([name, mode, mask]);
  return (
    layers.find(({ id }) => id === layer.id) ??
    layers.find((other) => signature(other) === signature(layer)) ??
    (level === 0 ? layers.at(0) : undefined)
  );
}

/** The current name of a copy's clip, which may have been renamed since it was copied. */
function currentClip(project: Project, { strip, entry }: StripCopy): Pick<Strip, 'clip'> {
  const { file, clip } = strip;
  if (file === undefined || clip === undefined || !Object.hasOwn(project.files, file)) return {};
  const [then, now] = [entry, project.files[file]].map((each) =>
    Object.entries(each?.clipNames ?? {}),
  );
  const own = then.find(([, given]) => given === clip)?.[0] ?? clip;
  return { clip: now.find(([name]) => name === own)?.[1] ?? own };
}

function placedAt({ link: _, ...item }: MediaItem, time: number): MediaItem {
  return 'time' in item ? { ...item, time } : { ...item, start: time };
}

function isTwin(a: MediaItem, b: MediaItem): boolean {
  if ('time' in a && 'time' in b) return isSame(a.time, b.time) && a.name === b.name;
  if ('time' in a || 'time' in b) return false;
  if (JSON.stringify(Reflect.get(a, 'place')) !== JSON.stringify(Reflect.get(b, 'place')))
    return false;
  return a.file === b.file && isSame(a.start, b.start) && isSame(a.in, b.in) && a.speed === b.speed;
}
