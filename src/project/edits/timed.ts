import { produce } from 'immer';
import { LIMITS } from '../../base/limits';
import { EPSILON_SECONDS } from '../../base/time';
import { clamp } from '../../rig/math';
import type { Timed } from '../../steps/timed';
import { lendersOf } from '../lenders';
import type { Character, Project, Strip } from '../schema';
import { byStart, spanAlone } from '../spans';
import { mapTargets, targetFrom } from '../targets';
import { patch, tidy } from './patch';
import { timeInPass } from './source-time';
import type { Edge } from './trim';

/** A character's lists of items that hold from `start` to `end`, with fades outside that. */
export const TIMED_LANES = ['pins', 'looks'] as const;
export type TimedLane = (typeof TIMED_LANES)[number];
export type TimedItem<Lane extends TimedLane = TimedLane> = Character[Lane][number];

export interface TimedRef<Lane extends TimedLane = TimedLane> {
  character: number;
  lane: Lane;
  index: number;
}

export interface AddedTimed<Lane extends TimedLane = TimedLane> {
  project: Project;
  ref: TimedRef<Lane>;
}

/** An item on the clipboard. */
export interface TimedCopy {
  lane: TimedLane;
  item: TimedItem;
}

export function findTimed<Lane extends TimedLane>(
  { characters }: Project,
  { character, lane, index }: TimedRef<Lane>,
): TimedItem<Lane> | undefined {
  return characters[character]?.[lane][index];
}

/** Adds an item as the last of its lane. */
export function addTimed<Lane extends TimedLane>(
  project: Project,
  { character, lane }: Omit<TimedRef<Lane>, 'index'>,
  item: TimedItem<Lane>,
): AddedTimed<Lane> {
  const own = project.characters[character];
  const characters = project.characters.with(character, { ...own, [lane]: [...own[lane], item] });
  return { project: { ...project, characters }, ref: { character, lane, index: own[lane].length } };
}

export function updateTimed<Lane extends TimedLane>(
  project: Project,
  ref: TimedRef<Lane>,
  changes: Partial<TimedItem<Lane>>,
): Project {
  return produce(project, (draft: Project) => {
    const item = findTimed(draft, ref);
    if (item) patch(item, changes);
  });
}

export function removeTimed(project: Project, { character, lane, index }: TimedRef): Project {
  return produce(project, ({ characters }) => void characters[character][lane].splice(index, 1));
}

/** Moves an item whole. It stops at either end of the timeline. */
export function moveTimed(project: Project, ref: TimedRef, seconds: number): Project {
  const item = findTimed(project, ref);
  if (!item) return project;
  const shift = clamp(seconds, -item.start, LIMITS.seconds - (item.end ?? item.start));
  return updateTimed(project, ref, shifted(item, shift));
}

/** Moves one end to `time`, but not past the other. */
export function trimTimed(project: Project, ref: TimedRef, edge: Edge, time: number): Project {
  const item = findTimed(project, ref);
  if (!item) return project;
  const [earliest, latest] =
    edge === 'start' ? [0, item.end ?? LIMITS.seconds] : [item.start, LIMITS.seconds];
  return updateTimed(project, ref, { [edge]: tidy(clamp(time, earliest, latest)) });
}

/** Cuts an item in two, and gives the later piece. Undefined if `time` is not inside it. */
export function splitTimed(project: Project, ref: TimedRef, time: number): AddedTimed | undefined {
  const item = findTimed(project, ref);
  const { start = Infinity, end = Infinity } = item ?? {};
  if (!item || time < start + EPSILON_SECONDS || time > end - EPSILON_SECONDS) return undefined;
  const at = tidy(time);
  return addTimed(updateTimed(project, ref, { end: at }), ref, { ...item, start: at, fadeIn: 0 });
}

/** Adds a copy that fades in as the item fades out. Undefined if there is no time left for one. */
export function duplicateTimed(project: Project, ref: TimedRef): AddedTimed | undefined {
  const item = findTimed(project, ref);
  if (item?.end === undefined) return undefined;
  const shift = item.end - item.start + Math.max(item.fadeIn, item.fadeOut);
  if (item.end + shift > LIMITS.seconds) return undefined;
  return addTimed(project, ref, { ...item, ...shifted(item, shift) });
}

/**
 * Gives a character a copy that starts at `time`, or as late as there is room. Undefined if the
 * character or prop that the copy follows is not there.
 */
export function pasteTimed(
  project: Project,
  { lane, item }: TimedCopy,
  { character, time }: { character: number; time: number },
): AddedTimed | undefined {
  const { project: added, ref } = addTimed(project, { character, lane }, item);
  const own = mapTargets(added.characters[character], (to) => targetFrom(added, character, to));
  if (own[lane].length <= ref.index) return undefined;
  const characters = added.characters.with(character, own);
  return { project: moveTimed({ ...added, characters }, ref, time - item.start), ref };
}

/**
 * After a ripple edit, keeps timed items with the motion that they were made for. Each end moves
 * with the strip that it lies on, on the first layer that the character plays. An item that lay
 * wholly on strips that were removed goes with them.
 */
export function rippleTimed(before: Project, edited: Project): Project {
  const characters = edited.characters.map((character, index) => {
    if (TIMED_LANES.every((lane) => character[lane].length === 0)) return character;
    const [was, now] = [before, edited].map((project) =>
      lendersOf(project, index).flatMap(({ layers }) => layers),
    );
    const base = was.find(({ strips }) => strips.length > 0);
    const after = now.find(({ id }) => id === base?.id);
    if (!base || !after || base.strips === after.strips) return character;
    const follow = follower(base.strips, after.strips);
    const lanes = TIMED_LANES.map((lane) => [lane, character[lane].flatMap<Timed>(follow)]);
    return { ...character, ...Object.fromEntries(lanes) };
  });
  const isSame = characters.every((character, i) => character === edited.characters[i]);
  return isSame ? edited : { ...edited, characters };
}

function follower(
  before: readonly Strip[],
  after: readonly Strip[],
): <Item extends Timed>(item: Item) => Item[] {
  const strips = before.toSorted(byStart);
  const edited = new Map(after.map((strip) => [strip.id, strip]));
  /** Where a time goes. `lean` picks the strip on one side, for a time that is on a cut. */
  function moved(time: number, lean: number): { time: number; isCut: boolean } {
    const at = strips.findLastIndex(({ start }) => start < time + lean * EPSILON_SECONDS);
    const next = strips.slice(Math.max(0, at)).find(({ id }) => edited.has(id));
    const now = next && edited.get(next.id);
    if (at < 0 || !now) return { time, isCut: false };
    if (next !== strips[at]) return { time: now.start, isCut: true };
    const shift = shiftOf(next, now);
    return { time: tidy(clamp(time + shift, 0, LIMITS.seconds)), isCut: false };
  }
  return (item) => {
    const start = moved(item.start, 1);
    if (item.end === undefined) return [{ ...item, start: start.time }];
    const end = moved(item.end, item.end > item.start ? -1 : 1);
    if (start.isCut && end.isCut && start.time === end.time) return [];
    return [{ ...item, start: start.time, end: Math.max(start.time, end.time) }];
  };
}

/** How far an edit has moved a strip's frames. A join moves its start and its in point together. */
function shiftOf(was: Strip, now: Strip): number {
  if (now.reverse) return now.start - was.start;
  if (was.warp && now.warp) {
    const shownAt = (strip: Strip, source: number): number =>
      strip.start + timeInPass(spanAlone(strip, LIMITS.seconds), source);
    const source = Math.max(0, was.warp[0][1], now.warp[0][1]);
    return shownAt(now, source) - shownAt(was, source);
  }
  const originOf = ({ start, in: from = 0, speed }: Strip): number => start - from / speed;
  return originOf(now) - originOf(was);
}

function shifted({ start, end }: Timed, seconds: number): Pick<Timed, 'start' | 'end'> {
  return { start: tidy(start + seconds), end: end === undefined ? end : tidy(end + seconds) };
}
