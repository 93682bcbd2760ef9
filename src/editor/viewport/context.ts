import { createContext, useContext } from 'react';
import type { Scenery } from '../../stage/scenery';
import type { PlacedModel } from '../state/auto-camera';
import type { Selection } from '../state/view';
import type { ShowBone } from './Readout';

/** A character or a prop that is in the scene. */
export interface ShownModel extends PlacedModel {
  /** What a click on it selects. */
  selection: Selection;
}

/** What the components inside the canvas share. */
export interface SceneServices {
  /** The element around the canvas, which takes focus and input. */
  host: HTMLElement;
  scenery: Scenery;
  /** For the camera and for picking. Each component lists its own model. */
  shown: Set<ShownModel>;
  /** Counts the models that are being built. */
  countLoading(change: 1 | -1): void;
  showBone: ShowBone;
}

export const SceneContext = createContext<SceneServices | null>(null);

export function useScene(): SceneServices {
  const services = useContext(SceneContext);
  if (!services) throw new Error('Scene components must be inside a SceneContext.');
  return services;
}

export function charactersIn(shown: Iterable<ShownModel>): ShownModel[] {
  return [...shown]
    .filter(({ selection }) => selection.kind === 'character')
    .sort((a, b) => a.character - b.character);
}
