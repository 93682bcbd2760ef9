import { produce } from 'immer';
import { clamp } from '../../core/math';
import { nextId } from '../create';
import { isWithinLimits } from '../limits';
import type { Id, Project, Strip } from '../schema';
import { countedEnd, layOut } from '../spans';
import { type ClipSeconds, findLayer, findStrips } from './find';
import { listFile } from './list-file';
import { tidy } from './patch';

/** A copied strip. Its start counts from the earliest copy, and its layer from the lowest. */
export interface Copy {
  strip: Strip;
  layerOffset: number;
}

export interface Pasted {
  project: Project;
  ids: Id[];
}

export function copyStrips(project: Project, ids: readonly Id[]): Copy[] {
  const places = findStrips(project, ids);
  const earliest = Math.min(...places.map(({ strip }) => strip.start));
  return places.map(({ character, layer, strip }) => ({
    strip: {
      ...strip,
      file: strip.pose ? undefined : (strip.file ?? character.model),
      start: strip.start - earliest,
      link: undefined,
    },
    layerOffset: character.layers.indexOf(layer) - character.layers.indexOf(places[0].layer),
  }));
}

/**
 * Pastes from `time` on, and from `layer` upwards, or from lower down if they would not fit.
 * Past a limit, nothing is pasted.
 */
export function pasteStrips(
  project: Project,
  copies: readonly Copy[],
  layer: Id,
  time: number,
): Pasted {
  const layers = findLayer(project, layer)?.character.layers ?? [];
  if (layers.length === 0) return { project, ids: [] };
  const top = layers.length - 1;
  const height = Math.max(...copies.map(({ layerOffset }) => layerOffset));
  const chosen = layers.findIndex(({ id }) => id === layer);
  const lowest = clamp(top - height, 0, chosen);
  const firstId = nextId(project);
  const next = produce(project, (draft) => {
    for (const [i, { strip, layerOffset }] of copies.entries()) {
      const target = findLayer(draft, layers[Math.min(lowest + layerOffset, top)].id);
      target?.layer.strips.push({ ...strip, id: firstId + i, start: tidy(time + strip.start) });
      if (strip.file !== undefined) listFile(draft.files, strip.file);
    }
  });
  if (!isWithinLimits(next)) return { project, ids: [] };
  return { project: next, ids: copies.map((_, i) => firstId + i) };
}

/** Repeats strips on their own layers, starting where the last of them ends. */
export function duplicateStrips(
  project: Project,
  ids: readonly Id[],
  clipSeconds: ClipSeconds,
): Pasted {
  const places = findStrips(project, ids);
  if (places.length === 0) return { project, ids: [] };
  const ends = places.map(({ strip }) => countedEnd(layOut([strip], clipSeconds)[0]));
  return pasteStrips(project, copyStrips(project, ids), places[0].layer.id, Math.max(...ends));
}
