import { type ReactNode, useLayoutEffect } from 'react';
import type { Scenery } from '../../project/schema';
import type { ModelInstance } from '../../stage/instance';
import { arrangeScenery, makeScenery } from '../../stage/scenery';
import type { Model } from '../state/content';
import { useContent, useDocument } from '../state/editor';
import { useScene } from './canvas/context';
import { useRedrawOnRender } from './canvas/frame';
import { useInstance } from './use-instance';

/** Every piece of scenery whose model has been read. */
export function AllScenery(): ReactNode {
  const models = useContent((content) => content.scenery);
  const pieces = useDocument(({ project }) => project.stage.scenery);
  return pieces.map((piece, index) => {
    const model = models.find((each) => each?.path === piece.model);
    // Keyed by file, so that removing one piece does not rebuild those after it.
    const twins = pieces.slice(0, index).filter((other) => other.model === piece.model);
    return model && <Piece key={`${twins.length} ${piece.model}`} {...{ piece, model }} />;
  });
}

function Piece({ piece, model }: { piece: Scenery; model: Model }): ReactNode {
  const instance = useInstance(model, makeScenery)?.instance;
  return instance && <Arranged key={instance.object.id} {...{ piece, instance }} />;
}

function Arranged({ piece, instance }: { piece: Scenery; instance: ModelInstance }): ReactNode {
  const { studio } = useScene();
  useLayoutEffect(() => {
    studio.scenery.add(instance);
    return () => void studio.scenery.delete(instance);
  }, [studio, instance]);
  useLayoutEffect(() => arrangeScenery(instance, piece), [instance, piece]);
  useRedrawOnRender();
  return <primitive object={instance.object} />;
}
