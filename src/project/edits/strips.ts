import { produce } from 'immer';
import { clamp } from '../../rig/math';
import { createStrip, nextId } from '../create';
import type { Id, Project, Strip } from '../schema';
import { updateCue } from './cues';
import { editLayer, replaceStrips } from './edit-layers';
import { findStrips } from './find';
import type { Added } from './layers';
import { moveLinked, withoutLoneLinks } from './links';
import { listFile } from './list-file';
import { patch } from './patch';

export type StripSettings = Partial<Omit<Strip, 'id'>>;

/** Adds a strip to a layer, and lists its file in the project. */
export function addStrip(project: Project, layer: Id, settings: StripSettings): Added {
  const id = nextId(project);
  const next = editLayer(project, layer, (place, draft) => {
    place.layer.strips.push(createStrip(id, settings));
    if (settings.file !== undefined) listFile(draft.files, settings.file);
  });
  return { project: next, id };
}

/** Gives each of the strips or cues the same changes, or changes worked out from the strip. */
export function updateStrips(
  project: Project,
  ids: readonly Id[],
  changes: StripSettings | ((strip: Strip) => StripSettings),
): Project {
  const wanted = new Set(ids);
  const changesTo = (strip: Strip): StripSettings =>
    typeof changes === 'function' ? changes(strip) : changes;
  const edited = replaceStrips(project, (layer) =>
    layer.strips.map((strip) => {
      if (!wanted.has(strip.id)) return strip;
      return produce(strip, (draft) => patch<Strip>(draft, changesTo(strip)));
    }),
  );
  return project.characters
    .flatMap(({ layers }) => layers.flatMap(({ cues }) => cues))
    .filter(({ id }) => wanted.has(id))
    .reduce((next, cue) => updateCue(next, cue.id, changesTo(cue)), edited);
}

export function removeStrips(project: Project, ids: readonly Id[]): Project {
  const unwanted = new Set(ids);
  return withoutLoneLinks(
    replaceStrips(project, ({ strips }) => strips.filter(({ id }) => !unwanted.has(id))),
  );
}

/**
 * Moves strips of one character by `seconds`, and `layerSteps` layers up. They move together, and
 * all stop when one reaches time 0 or the first or last layer. Linked items move with them in time.
 */
export function moveStrips(
  project: Project,
  ids: readonly Id[],
  seconds: number,
  layerSteps = 0,
): Project {
  if (findStrips(project, ids).length === 0) return project;
  const shifted = moveLinked(project, { ids }, seconds);
  return layerSteps === 0 ? shifted : changeLayers(shifted, ids, layerSteps);
}

/** Moves strips as one, so that the earliest starts at `time`. */
export function moveStripsTo(project: Project, ids: readonly Id[], time: number): Project {
  const starts = findStrips(project, ids).map(({ strip }) => strip.start);
  return moveStrips(project, ids, time - Math.min(...starts));
}

function changeLayers(project: Project, ids: readonly Id[], layerSteps: number): Project {
  const places = findStrips(project, ids);
  const { layers } = places[0].character;
  const indices = places.map(({ layer }) => layers.indexOf(layer));
  const steps = clamp(layerSteps, -Math.min(...indices), layers.length - 1 - Math.max(...indices));
  if (steps === 0) return project;
  const moving = new Set(ids);
  return replaceStrips(project, (layer) => [
    ...layer.strips.filter(({ id }) => !moving.has(id)),
    ...places.filter((_, i) => layers[indices[i] + steps] === layer).map(({ strip }) => strip),
  ]);
}
