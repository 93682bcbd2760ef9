import { createContext, useContext, useLayoutEffect } from 'react';
import type { Character } from '../../../project/schema';
import type { Evaluator } from '../../../runtime/evaluator';
import type { ModelInstance } from '../../../stage/instance';
import type { Studio } from '../../../stage/studio';
import type { ShownModel } from '../../state/auto-camera';

/** What a character passes to its overlays and its handle. */
export interface CharacterProps {
  /** Its index in the project and in `content.cast`. */
  index: number;
  character: Character;
  instance: ModelInstance;
  evaluator: Evaluator;
  isSelected: boolean;
}

/** What the components inside the canvas share. */
export interface SceneServices {
  /** The element around the canvas, which takes focus and input. */
  host: HTMLElement;
  studio: Studio;
  /** For the camera and for picking. Each component lists its own model. */
  shown: Set<ShownModel>;
  /** Counts the models that are being built, and the overlays that are being fetched. */
  countLoading(change: 1 | -1): void;
}

export const SceneContext = createContext<SceneServices | null>(null);

export function useScene(): SceneServices {
  const services = useContext(SceneContext);
  if (!services) throw new Error('Scene components must be inside a SceneContext.');
  return services;
}

/** Marks the viewport as busy while `isLoading`. */
export function useLoading(isLoading: boolean): void {
  const { countLoading } = useScene();
  useLayoutEffect(() => {
    if (!isLoading) return;
    countLoading(1);
    return () => countLoading(-1);
  }, [isLoading, countLoading]);
}

export function charactersIn(shown: Iterable<ShownModel>): ShownModel[] {
  return [...shown]
    .filter(({ selection, instance }) => selection.kind === 'character' && instance.object.visible)
    .sort((a, b) => a.character - b.character);
}
