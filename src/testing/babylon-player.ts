import { NullEngine } from '@babylonjs/core/Engines/nullEngine';
import { LoadAssetContainerAsync } from '@babylonjs/core/Loading/sceneLoader';
import type { Mesh } from '@babylonjs/core/Meshes/mesh';
import { Scene } from '@babylonjs/core/scene';
import 'babylon-mmd/esm/Loader/pmxLoader';
import { VmdLoader } from 'babylon-mmd/esm/Loader/vmdLoader';
import { VpdLoader } from 'babylon-mmd/esm/Loader/vpdLoader';
import 'babylon-mmd/esm/Runtime/Animation/mmdRuntimeModelAnimation';
import { MmdRuntime } from 'babylon-mmd/esm/Runtime/mmdRuntime';
import { Vector3 } from 'three';
import type { BakedFile } from '../bake/writer';

/** One frame as babylon-mmd poses it, in world space. */
export interface BabylonFrame {
  /** A point that is at `offset` metres from a bone when at rest. */
  point(bone: string, offset?: Vector3): Vector3;
  weight(morph: string): number;
}

/** Loads a PMX in babylon-mmd's runtime, without physics. The result plays a VMD or VPD on it. */
export async function loadInBabylon(
  pmx: Uint8Array,
): Promise<(file: BakedFile) => Promise<(frame: number) => BabylonFrame>> {
  const scene = new Scene(new NullEngine());
  const { meshes } = await LoadAssetContainerAsync(pmx, scene, {
    pluginExtension: '.pmx',
    pluginOptions: { mmdmodel: { materialBuilder: null, loggingEnabled: false } },
  });
  const model = new MmdRuntime().createMmdModel(meshes[0] as Mesh, {
    materialProxyConstructor: null,
  });
  const bones = new Map(model.runtimeBones.toReversed().map((bone) => [bone.name, bone]));
  const shown: BabylonFrame = {
    point(name, offset = new Vector3()) {
      const m = bones.get(name)?.worldMatrix;
      if (!m) throw new Error(`The model has no bone ${name}.`);
      const [x, y, z] = [0, 1, 2].map(
        (k) => 0.08 * m[12 + k] + m[k] * offset.x + m[4 + k] * offset.y - m[8 + k] * offset.z,
      );
      return new Vector3(x, y, -z);
    },
    weight: (name) => model.morph.getMorphWeight(name),
  };
  return async ({ name, bytes }) => {
    const { buffer } = new Uint8Array(bytes);
    const animation = name.endsWith('.vpd')
      ? new VpdLoader(scene).loadFromBuffer(name, buffer)
      : await new VmdLoader(scene).loadFromBufferAsync(name, buffer);
    const handle = model.createRuntimeAnimation(animation);
    return (frame) => {
      if (model.currentAnimation?.animation !== animation) model.setRuntimeAnimation(handle);
      model.beforePhysics(frame);
      model.afterPhysics();
      return shown;
    };
  };
}
