import { flushSync, type RootState, useThree } from '@react-three/fiber';
import { useEffect, useState } from 'react';
import { blame } from '../../base/problem';
import { createModelInstance, type ModelInstance } from '../../stage/instance';
import { MISSING_TEXTURE } from '../../stage/textures';
import { materialsOf, meshesOf, texturesOf } from '../../stage/tree';
import { createPacer } from '../../stage/yield';
import type { Model } from '../state/content';
import { type Editor, useEditor } from '../state/editor';
import { notify, notifyProblem } from '../state/notices';
import { useLoading, useScene } from './canvas/context';

export interface BuiltModel {
  model: Model;
  instance: ModelInstance;
}

/** Builds and owns an instance of `model`. The previous one is returned until the new one is ready. */
export function useInstance(
  model: Model,
  prepare?: (instance: ModelInstance) => void,
): BuiltModel | undefined {
  const editor = useEditor();
  const { studio } = useScene();
  const getState = useThree((state) => state.get);
  const [built, setBuilt] = useState<BuiltModel>();

  useEffect(() => {
    let isWanted = true;
    void build(editor, model).then(async (instance) => {
      prepare?.(instance);
      studio.light(instance);
      if (isWanted) await upload(instance, getState());
      // Committed at once, since an update that an unmount overtook would never be disposed of.
      if (isWanted) flushSync(() => setBuilt({ model, instance }));
      else instance.dispose();
    });
    return () => {
      isWanted = false;
    };
  }, [editor, model, prepare, studio, getState]);
  useEffect(() => () => built?.instance.dispose(), [built]);
  useLoading(built?.model !== model);
  return built;
}

/** A model whose meshes cannot be built is shown as bones, so that its motion can still be edited. */
async function build(editor: Editor, { path, rig, surface }: Model): Promise<ModelInstance> {
  try {
    const instance = await createModelInstance(rig, surface);
    for (const { code, text } of instance.warnings) {
      if (code !== MISSING_TEXTURE) notify(editor, text, { tone: 'warning', file: path });
    }
    return instance;
  } catch (error) {
    notifyProblem(editor, blame(error, path).problem);
    return createModelInstance(rig, undefined);
  }
}

/** Uploads textures and compiles shaders in short steps, so that the first frame does not stall. */
async function upload({ object }: ModelInstance, { gl, camera, scene }: RootState): Promise<void> {
  const textures = new Set([...materialsOf(object)].flatMap(texturesOf));
  const steps = [
    ...[...textures].map((texture) => () => gl.initTexture(texture)),
    ...meshesOf(object).map((mesh) => () => gl.compile(mesh, camera, scene)),
  ];
  const pace = createPacer();
  for (const step of steps) {
    await pace();
    if (gl.getContext().isContextLost()) return;
    step();
  }
}
