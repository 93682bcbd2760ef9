import type { Quaternion } from 'three';
import { EPSILON_SECONDS } from '../../base/time';
import { degreesOf, quaternionOf, type Turn } from '../../rig/body-axes';
import { findBone } from '../../rig/mask';
import { clamp } from '../../rig/math';
import type { BoneInfo, Rig } from '../../rig/rig';
import type { Id, Layer, Project, Strip } from '../schema';
import { layOut, type Span } from '../spans';
import { findStrip } from './find';
import { type Added, addLayer } from './layers';
import { entryFor } from './mask';
import { tidy } from './patch';
import { addStrip, updateStrips } from './strips';

/** A new fix extends this far on either side of its time, and fades over the outer part. */
const REACH_SECONDS = 0.5;
const FADE_SECONDS = 0.3;

export interface FixPlace {
  character: number;
  time: number;
  /** The end of the timeline, which a fix must not extend. */
  durationSeconds: number;
  /** For the layer, if one has to be made. */
  layerName: string;
}

type FixTiming = Pick<Strip, 'start' | 'loop' | 'fadeIn' | 'fadeOut'>;

/**
 * The pose strip that receives a correction at a time: the topmost one at full weight there, or
 * else a new empty one on an additive layer.
 */
export function poseFixAt(project: Project, place: FixPlace): Added {
  const showing = fixLayers(project.characters[place.character].layers)
    .flatMap(({ spans }) => spans)
    .findLast((span) => showsInFull(span, place.time));
  return showing
    ? { project, id: showing.strip.id }
    : addFix(project, place, {}, timingAround(place));
}

/** Adds a pose strip that is at full weight from `start` to `end`. */
export function addPoseFixOver(
  project: Project,
  place: Omit<FixPlace, 'time'>,
  { pose, start, end }: { pose: Strip['pose']; start: number; end: number },
): Added {
  const fadeIn = tidy(Math.min(FADE_SECONDS, start));
  const fadeOut = tidy(clamp(place.durationSeconds - end, 0, FADE_SECONDS));
  const loop = tidy(fadeIn + end - start + fadeOut);
  return addFix(project, place, pose, { start: tidy(start - fadeIn), loop, fadeIn, fadeOut });
}

/** The layers that a fix may go on, with their strips laid out. */
function fixLayers(layers: readonly Layer[]): { layer: Layer; spans: Span[] }[] {
  const solo = layers.some((layer) => layer.solo);
  return layers
    .slice(layers.findLastIndex(({ mode }) => mode === 'override') + 1)
    .filter((layer) => takesFixes(layer) && layer.solo === solo)
    .map((layer) => ({ layer, spans: layOut(layer.strips, () => 1) }));
}

function addFix(
  project: Project,
  { character, layerName }: Pick<FixPlace, 'character' | 'layerName'>,
  pose: Strip['pose'],
  timing: FixTiming,
): Added {
  const { layers } = project.characters[character];
  const solo = layers.some((layer) => layer.solo);
  const isClear = ({ start, end }: Span): boolean =>
    end <= timing.start + EPSILON_SECONDS || start >= timing.start + timing.loop - EPSILON_SECONDS;
  const free = fixLayers(layers).find(({ spans }) => spans.every(isClear));
  const home = free
    ? { project, id: free.layer.id }
    : addLayer(project, character, { name: layerName, mode: 'additive', solo });
  return addStrip(home.project, home.id, { pose, ...timing });
}

/** Rotates a bone of a pose strip further by `change`, in its already rotated body axes. */
export function turnBone(
  project: Project,
  id: Id,
  rig: Rig,
  bone: BoneInfo,
  change: Quaternion,
): Project {
  const pose = findStrip(project, id)?.strip.pose ?? {};
  const key = Object.keys(pose).find((entry) => findBone(rig, entry) === bone.node);
  const before = quaternionOf(key === undefined ? [0, 0, 0] : pose[key]);
  return setTurn(
    project,
    id,
    key ?? String(entryFor(rig, bone)),
    degreesOf(before.multiply(change)),
  );
}

/** Sets one entry of a pose strip or, with undefined, removes it. */
export function setTurn(project: Project, id: Id, bone: string, turn: Turn | undefined): Project {
  return updateStrips(project, [id], ({ pose = {} }) => {
    const { [bone]: _, ...others } = pose;
    return { pose: turn ? { ...pose, [bone]: turn } : others };
  });
}

/** Whether the layer adds its strips unscaled, so that a dragged bone follows the pointer. */
function takesFixes({ mute, weight, mask, space, strips, cues }: Layer): boolean {
  const isWhole = !mute && weight === 1 && !mask && space === 'local';
  return isWhole && cues.length === 0 && strips.every(({ pose }) => pose);
}

function showsInFull({ strip, start, end, fadeIn, fadeOut }: Span, time: number): boolean {
  const isWithin =
    time >= start + fadeIn - EPSILON_SECONDS && time <= end - fadeOut + EPSILON_SECONDS;
  return isWithin && strip.weight === 1 && !strip.mirror;
}

/** A pose lasts a second, so `loop` is the strip's length. */
function timingAround({ time, durationSeconds }: FixPlace): FixTiming {
  const last = durationSeconds > 0 && time <= durationSeconds ? durationSeconds : Infinity;
  const before = Math.min(REACH_SECONDS, time);
  const after = Math.min(REACH_SECONDS, last - time);
  const fade = (seconds: number): number => (seconds < REACH_SECONDS ? 0 : FADE_SECONDS);
  return {
    start: tidy(time - before),
    loop: tidy(before + after),
    fadeIn: fade(before),
    fadeOut: fade(after),
  };
}
