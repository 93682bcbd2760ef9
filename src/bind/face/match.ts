import { distinctTimes } from '../../base/time';
import { sampleTrack, type Track } from '../../rig/clip';
import { lookUpShape } from '../../rig/face/shapes';
import type { Rig } from '../../rig/rig';
import type { ConfiguredRig } from '../options';
import { SUBSTITUTES } from './substitutes';

export interface FittedFace {
  /** Morph tracks on the target. */
  tracks: Track[];
  /** The names of morphs that move and have no match. */
  unmatched: string[];
}

interface WeightedTrack {
  track: Track;
  weight: number;
}

/** Puts the morph tracks among `tracks` on another face: by exact name, then by standard shape. */
export function fitFace(
  tracks: readonly Track[],
  source: ConfiguredRig,
  target: ConfiguredRig,
): FittedFace {
  const keyed = new Map<string, Track[]>();
  for (const track of tracks) {
    if (track.channel === 'morph') append(keyed, source.rig.morphs[track.target].name, track);
  }
  const shapes = morphNameByShape(target);
  const driven = morphsByName(target.rig);
  const exact = new Map<number, Track>();
  const parts = new Map<number, WeightedTrack[]>();
  const unmatched: string[] = [];
  for (const [name, named] of keyed) {
    const isRemapped = chosenShape(source, name) || chosenShape(target, name);
    const sameName = isRemapped ? [] : (driven.get(name) ?? []);
    // Meshes that are keyed one by one keep their own keys.
    for (const [i, morph] of sameName.entries()) {
      exact.set(morph, named[named.length === sameName.length ? i : 0]);
    }
    if (sameName.length > 0) continue;
    const mix = mixFor(shapeOf(source, name), shapes);
    for (const [targetName, weight] of mix) {
      for (const morph of driven.get(targetName) ?? []) {
        append(parts, morph, { track: named[0], weight });
      }
    }
    if (mix.length === 0 && named.some(moves)) unmatched.push(name);
  }
  for (const [morph, track] of exact) {
    parts.set(morph, [{ track, weight: 1 }, ...(parts.get(morph) ?? []).filter(adds)]);
  }
  return { tracks: [...parts].map(([morph, list]) => sumTracks(morph, list)), unmatched };
}

function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** The morphs that each name drives: its expression if there is one, or else every morph so named. */
function morphsByName({ morphs }: Rig): Map<string, number[]> {
  const plain = new Map<string, number[]>();
  const expressions = new Map<string, number[]>();
  for (const [morph, { name, expression }] of morphs.entries()) {
    append(expression ? expressions : plain, name, morph);
  }
  return new Map([...plain, ...expressions]);
}

const moves = (track: Track): boolean => track.values.some((value) => value !== 0);
const adds = (part: WeightedTrack): boolean => moves(part.track);

/**
 * The user's choice: a shape, null for none, or undefined where it is left automatic.
 * It may have been typed in any of the shape's spellings.
 */
export function chosenShape(
  { settings: { faces } }: ConfiguredRig,
  name: string,
): string | null | undefined {
  const chosen = faces && Object.hasOwn(faces, name) ? faces[name] : undefined;
  return chosen && (lookUpShape(chosen)?.shape.name ?? chosen);
}

/** The standard shape that a morph's name stands for on a face. */
export function shapeOf(face: ConfiguredRig, name: string): string | undefined {
  const chosen = chosenShape(face, name);
  return chosen === undefined ? lookUpShape(name)?.shape.name : (chosen ?? undefined);
}

/** For each shape that the face has, its one best morph name. */
function morphNameByShape(face: ConfiguredRig): Map<string, string> {
  const ranked = face.rig.morphs.map(({ name, expression }) => ({
    name,
    rank: chosenShape(face, name) ? -2 : expression ? -1 : (lookUpShape(name)?.rank ?? 0),
  }));
  const best = new Map<string, string>();
  for (const { name } of ranked.sort((a, b) => a.rank - b.rank)) {
    const shape = shapeOf(face, name);
    if (shape !== undefined && !best.has(shape)) best.set(shape, name);
  }
  return best;
}

/** The morph names and weights that show `shape` on a face. */
function mixFor(shape: string | undefined, face: Map<string, string>): [string, number][] {
  if (shape === undefined) return [];
  const substitutes = Object.hasOwn(SUBSTITUTES, shape) ? SUBSTITUTES[shape] : [];
  const mix = [{ [shape]: 1 }, ...substitutes].find((m) => face.has(Object.keys(m)[0]));
  return Object.entries(mix ?? {}).flatMap(([part, weight]): [string, number][] => {
    const name = face.get(part);
    return name === undefined ? [] : [[name, weight]];
  });
}

/** One track for a morph that several drive. Their sum stops at 1, or an eyelid would overshoot. */
function sumTracks(target: number, parts: WeightedTrack[]): Track {
  const [{ track: first, weight }] = parts;
  if (parts.length === 1) {
    const values = weight === 1 ? first.values : first.values.map((value) => value * weight);
    return { ...first, target, values };
  }
  const times = distinctTimes(parts.flatMap(({ track }) => [...track.times]));
  const value = [0];
  const values = Float32Array.from(times, (time) => {
    let sum = 0;
    for (const part of parts) {
      sampleTrack(value, 0, part.track, time);
      sum += value[0] * part.weight;
    }
    return Math.min(sum, 1);
  });
  const stepped = parts.every(({ track }) => track.interpolation === 'step');
  return { channel: 'morph', target, times, values, interpolation: stepped ? 'step' : 'linear' };
}
