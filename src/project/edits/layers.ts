import { produce } from 'immer';
import { clamp } from '../../rig/math';
import { createLayer, nextId, withNewIds } from '../create';
import { isWithinLimits } from '../limits';
import type { Id, Layer, Project } from '../schema';
import { editLayer } from './edit-layers';
import { findLayer } from './find';
import { withoutLoneLinks } from './links';
import { patch } from './patch';

type LayerSettings = Partial<Omit<Layer, 'id' | 'strips' | 'cues' | 'events'>>;

/** A project with an item added, and that item's id. */
export interface Added {
  project: Project;
  id: Id;
}

/** Adds an empty layer over all the others. At the limit, nothing is added. */
export function addLayer(project: Project, character: number, settings: LayerSettings = {}): Added {
  const id = nextId(project);
  const next = produce(project, ({ characters }) => {
    if (hasRoom(project)) characters[character].layers.push(createLayer(id, settings));
  });
  return { project: next, id };
}

/** Whether the project stays within its limits with one more layer, empty or a copy of `layer`. */
export function hasRoom(project: Project, layer = createLayer(0)): boolean {
  const [first, ...others] = project.characters;
  const characters = [{ ...first, layers: [...first.layers, layer] }, ...others];
  return isWithinLimits({ ...project, characters });
}

export function updateLayer(project: Project, id: Id, changes: LayerSettings): Project {
  return editLayer(project, id, ({ layer }) => patch<Layer>(layer, changes));
}

/** Moves a layer by `steps` places in the stack. Positive is up, and so applied later. */
export function moveLayer(project: Project, id: Id, steps: number): Project {
  return editLayer(project, id, ({ character: { layers } }) => {
    const from = layers.findIndex((layer) => layer.id === id);
    const to = clamp(from + steps, 0, layers.length - 1);
    if (to !== from) layers.splice(to, 0, ...layers.splice(from, 1));
  });
}

export function removeLayer(project: Project, id: Id): Project {
  const without = editLayer(project, id, ({ character }) => {
    character.layers = character.layers.filter((layer) => layer.id !== id);
  });
  return withoutLoneLinks(without);
}

/** Puts a copy of a layer and its contents just above it. */
export function duplicateLayer(project: Project, id: Id, name: string): Added {
  const place = findLayer(project, id);
  if (!place || !hasRoom(project, place.layer)) return { project, id };
  const [copy] = withNewIds([{ ...place.layer, name }], nextId(project));
  const next = editLayer(project, id, ({ character: { layers }, layer }) => {
    layers.splice(layers.indexOf(layer) + 1, 0, copy);
  });
  return { project: next, id: copy.id };
}
