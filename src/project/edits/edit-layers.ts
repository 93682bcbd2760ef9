import { produce } from 'immer';
import type { Id, Layer, Project, Strip } from '../schema';
import { findLayer, type LayerPlace } from './find';

/** Runs `edit` on a draft of one layer, if there is a layer with that id. */
export function editLayer(
  project: Project,
  id: Id,
  edit: (place: LayerPlace, draft: Project) => void,
): Project {
  return produce(project, (draft) => {
    const place = findLayer(draft, id);
    if (place) edit(place, draft);
  });
}

/**
 * Replaces each layer's strips, keeping the layers whose strips come back the same.
 * It searches the project and not a draft, which would wrap every strip in a proxy.
 */
export function replaceStrips(project: Project, stripsOf: (layer: Layer) => Strip[]): Project {
  return produce(project, (draft) => {
    for (const [c, { layers }] of project.characters.entries()) {
      for (const [l, layer] of layers.entries()) {
        const strips = stripsOf(layer);
        const same =
          strips.length === layer.strips.length && strips.every((s, i) => s === layer.strips[i]);
        if (!same) draft.characters[c].layers[l].strips = strips;
      }
    }
  });
}
