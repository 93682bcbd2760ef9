import { EPSILON_SECONDS } from '../../base/time';
import type { MorphCurves } from '../../rig/face/curves';
import type { Character, Id, Layer, Project } from '../schema';
import { layOut, type Span } from '../spans';
import type { ClipSeconds } from './find';
import { type Added, addLayer } from './layers';
import { link } from './links';
import { tidy } from './patch';
import { addStrip } from './strips';

/** Where the face panel and lip-sync put their strips. */

const CHANGE_SECONDS = 0.2;

/** The face strip that shows at `time`: `preferred`, or else the topmost that is not a sound's lip-sync. */
export function faceSpanAt(
  { layers }: Character,
  clipSeconds: ClipSeconds,
  time: number,
  preferred?: Id,
): Span | undefined {
  const showing = layers
    .filter(({ mute, strips }) => !mute && strips.some(({ morphs }) => morphs))
    .flatMap(({ strips }) => layOut(strips, clipSeconds))
    .filter(({ start, end }) => start <= time + EPSILON_SECONDS && end >= time - EPSILON_SECONDS)
    .filter(({ strip }) => strip.morphs);
  return (
    showing.find(({ strip }) => strip.id === preferred) ??
    showing.findLast(({ strip }) => strip.link === undefined)
  );
}

export interface FacePlace {
  character: number;
  /** When it must show in full. */
  time: number;
  /** The timeline's length, which it leaves as it is. */
  durationSeconds: number;
  layerName: string;
}

/** Adds a face that holds until the next. A character's first lasts from 0, and a later one fades in. */
export function addFaceStrip(
  project: Project,
  { character, time, durationSeconds, layerName }: FacePlace,
  morphs: MorphCurves = {},
): Added {
  const layer = project.characters[character].layers.findLast(isFaceLayer);
  const home = layer ? { project, id: layer.id } : addFaceLayer(project, character, layerName);
  const fadeIn = layer ? Math.min(CHANGE_SECONDS, time) : 0;
  const start = layer ? tidy(time - fadeIn) : 0;
  // A held face lasts a second, so `loop` is its length.
  const left = tidy(durationSeconds - start);
  const loop = left > 0 ? Math.min(left, 1) : 1;
  return addStrip(home.project, home.id, { morphs, start, fadeIn, loop, clamp: true });
}

/** Adds the lip-sync of the sound at `index` on a layer of its own, linked to that sound. */
export function addLipSync(
  project: Project,
  { character, layerName }: Pick<FacePlace, 'character' | 'layerName'>,
  index: number,
  morphs: MorphCurves,
): Added {
  const home = addFaceLayer(project, character, layerName);
  const added = addStrip(home.project, home.id, { morphs, start: project.sounds[index].start });
  const group = { ids: [added.id], media: [{ lane: 'sounds', index } as const] };
  return { id: added.id, project: link(added.project, group) };
}

function addFaceLayer(project: Project, character: number, name: string): Added {
  const solo = project.characters[character].layers.some((layer) => layer.solo);
  return addLayer(project, character, { name, solo, mask: { list: [], face: true } });
}

function isFaceLayer({ mute, mode, strips }: Layer): boolean {
  const holdsFaces = strips.every((strip) => strip.morphs && strip.link === undefined);
  return !mute && mode === 'override' && strips.length > 0 && holdsFaces;
}
