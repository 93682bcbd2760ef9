import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine';
import { LoadAssetContainerAsync } from '@babylonjs/core/Loading/sceneLoader';
import type { Mesh } from '@babylonjs/core/Meshes/mesh';
import { Logger } from '@babylonjs/core/Misc/logger';
import { Scene } from '@babylonjs/core/scene';
import type { MmdAnimation } from 'babylon-mmd/esm/Loader/Animation/mmdAnimation';
import 'babylon-mmd/esm/Loader/pmxLoader';
import { VmdLoader } from 'babylon-mmd/esm/Loader/vmdLoader';
import 'babylon-mmd/esm/Runtime/Animation/mmdRuntimeModelAnimation';
import type { IMmdRuntimeBone } from 'babylon-mmd/esm/Runtime/IMmdRuntimeBone';
import { MmdRuntime } from 'babylon-mmd/esm/Runtime/mmdRuntime';
import { MmdWasmAnimation } from 'babylon-mmd/esm/Runtime/Optimized/Animation/mmdWasmAnimation';
import 'babylon-mmd/esm/Runtime/Optimized/Animation/mmdWasmRuntimeModelAnimation';
import { MmdWasmInstanceTypeSR } from 'babylon-mmd/esm/Runtime/Optimized/InstanceType/singleRelease';
import { GetMmdWasmInstance } from 'babylon-mmd/esm/Runtime/Optimized/mmdWasmInstance';
import { MmdWasmRuntime } from 'babylon-mmd/esm/Runtime/Optimized/mmdWasmRuntime';
import { initSync } from 'babylon-mmd/esm/Runtime/Optimized/wasm/sr';
import { Vector3 } from 'three';
import { MMD_FPS } from '../../src/rig/mmd/types';
import { worldPosition } from '../../src/rig/world';
import { nodeNamed } from '../../src/testing/build';
import { corpusPath } from '../../src/testing/corpus';
import { checkSame, type Race } from '../race';
import { binderOf } from './binding';

const MODEL = 'models/gene/Gene_light.pmx';
const MOTION = 'motions/vmd/wavefile_v2.vmd';
const CHECKED_BONES = ['頭', '左手首', '右手首', '左ひざ', '右ひざ', '左足首', '右足首'];
const CHECK_STEP = 25;
const NO_MATERIALS = { materialProxyConstructor: null };

/** Goes through the dance from its first frame, `step` frames at a time, with IK and without physics. */
interface Peer {
  bones: readonly IMmdRuntimeBone[];
  /** How far its joints may be from ours. */
  mostMm: number;
  play(step: number, onFrame?: (frame: number) => void): void;
}

export async function mmd(): Promise<Race> {
  const { mesh, animation } = await loadInBabylon();
  const model = new MmdRuntime().createMmdModel(mesh, NO_MATERIALS);
  model.setRuntimeAnimation(model.createRuntimeAnimation(animation));
  return againstBind({
    bones: model.runtimeBones,
    mostMm: 2,
    play(step, onFrame) {
      for (let frame = 0; frame <= animation.endFrame; frame += step) {
        model.beforePhysics(frame);
        model.afterPhysics();
        onFrame?.(frame);
      }
    },
  });
}

/** Its single-threaded release build, with the keys evaluated in WebAssembly too. */
export async function mmdWasm(): Promise<Race> {
  const { scene, mesh, animation } = await loadInBabylon();
  const path = 'babylon-mmd/esm/Runtime/Optimized/wasm/sr/index_bg.wasm';
  initSync({ module: readFileSync(createRequire(import.meta.url).resolve(path)) });
  const instance = await GetMmdWasmInstance(new MmdWasmInstanceTypeSR(), 1);
  const runtime = new MmdWasmRuntime(instance, scene);
  const model = runtime.createMmdModel(mesh, NO_MATERIALS);
  const keys = new MmdWasmAnimation(animation, instance, scene);
  model.setRuntimeAnimation(model.createRuntimeAnimation(keys));
  return againstBind({
    bones: model.runtimeBones,
    // It is a second implementation, whose knees differ from the first one's too.
    mostMm: 20,
    play(step, onFrame) {
      void runtime.seekAnimation(0);
      void runtime.playAnimation();
      for (let frame = 0; frame <= animation.endFrame; frame += step) {
        runtime.beforePhysics(frame === 0 ? 0 : (1000 * step) / MMD_FPS);
        runtime.afterPhysics();
        onFrame?.(frame);
      }
    },
  });
}

async function loadInBabylon(): Promise<{ scene: Scene; mesh: Mesh; animation: MmdAnimation }> {
  Logger.LogLevels = Logger.NoneLogLevel;
  const read = (path: string): Uint8Array<ArrayBuffer> =>
    new Uint8Array(readFileSync(corpusPath(path)));
  const scene = new Scene(new NullEngine());
  const { meshes } = await LoadAssetContainerAsync(read(MODEL), scene, {
    pluginExtension: '.pmx',
    pluginOptions: { mmdmodel: { materialBuilder: null, loggingEnabled: false } },
  });
  const animation = await new VmdLoader(scene).loadFromBufferAsync(MOTION, read(MOTION).buffer);
  return { scene, mesh: meshes[0] as Mesh, animation };
}

async function againstBind({ bones, mostMm, play }: Peer): Promise<Race> {
  const { rig, bind, worldAt } = await binderOf(MODEL, MOTION);
  play(CHECK_STEP, (frame) => {
    const world = worldAt(frame / MMD_FPS);
    for (const { name, worldMatrix: m } of bones.filter((b) => CHECKED_BONES.includes(b.name))) {
      const theirs = new Vector3(m[12], m[13], -m[14]).multiplyScalar(rig.space.metresPerUnit);
      const metres = theirs.distanceTo(worldPosition(world, nodeNamed(rig, name)));
      checkSame(`Millimetres from babylon-mmd's ${name} on frame ${frame}`, 1000 * metres, mostMm);
    }
  });
  return { over: () => play(1), under: bind, count: 1 };
}
