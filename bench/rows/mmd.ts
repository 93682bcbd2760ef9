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
import { resolveMorphs } from '../../src/rig/morphs';
import { createPose } from '../../src/rig/pose';
import type { Rig } from '../../src/rig/rig';
import { createWorld, updateWorld, type World, worldPosition } from '../../src/rig/world';
import type { Evaluator } from '../../src/runtime/evaluator';
import { nodeNamed } from '../../src/testing/build';
import { corpusPath } from '../../src/testing/corpus';
import { type Comparison, checkSame } from '../compare';
import { binderOf } from './binding';

const MODEL = 'models/gene/Gene_light.pmx';
const MOTION = 'motions/vmd/wavefile_v2.vmd';
const CHECKED_BONES = ['頭', '左手首', '右手首', '左ひざ', '右ひざ', '左足首', '右足首'];
const CHECK_STEP = 25;
const NO_MATERIALS = { materialProxyConstructor: null };

/** Plays the dance from its first frame, `step` frames at a time, with IK and without physics. */
type Play = (step: number, onFrame?: (frame: number) => void) => void;

/** babylon-mmd's JavaScript runtime posing every frame, against our bind, which solves only leg IK. */
export async function mmd(): Promise<Comparison> {
  const { mesh, animation } = await loadInBabylon();
  const model = new MmdRuntime().createMmdModel(mesh, NO_MATERIALS);
  model.setRuntimeAnimation(model.createRuntimeAnimation(animation));
  const play: Play = (step, onFrame) => {
    for (let frame = 0; frame <= animation.endFrame; frame += step) {
      model.beforePhysics(frame);
      model.afterPhysics();
      onFrame?.(frame);
    }
  };

  const { rig, bind, worldAt } = await binderOf(MODEL, MOTION);
  const bones = model.runtimeBones.filter(({ name }) => CHECKED_BONES.includes(name));
  play(CHECK_STEP, (frame) => checkBones(bones, rig, worldAt(frame / MMD_FPS), frame, 2));
  return { numerator: () => play(1), denominator: bind, count: 1 };
}

/**
 * The whole pose of every frame on both sides: keys, morph weights, bone morphs, append bones, IK
 * and world matrices. Our side starts by binding the clip, because that is where leg IK is solved.
 * The peer is the single-threaded release build, with the keys evaluated in WebAssembly too.
 */
export async function mmdWasm(): Promise<Comparison> {
  const { scene, mesh, animation } = await loadInBabylon();
  // Our side updates no meshes, so the peer does not prepare its morph targets for drawing.
  for (const { morphTargetManager } of mesh.metadata.meshes as Mesh[]) {
    if (morphTargetManager) morphTargetManager.areUpdatesFrozen = true;
  }
  const path = 'babylon-mmd/esm/Runtime/Optimized/wasm/sr/index_bg.wasm';
  initSync({ module: readFileSync(createRequire(import.meta.url).resolve(path)) });
  const instance = await GetMmdWasmInstance(new MmdWasmInstanceTypeSR(), 1);
  const runtime = new MmdWasmRuntime(instance, scene);
  const model = runtime.createMmdModel(mesh, NO_MATERIALS);
  const keys = new MmdWasmAnimation(animation, instance, scene);
  model.setRuntimeAnimation(model.createRuntimeAnimation(keys));
  const playPeer: Play = (step, onFrame) => {
    void runtime.seekAnimation(0);
    void runtime.playAnimation();
    for (let frame = 0; frame <= animation.endFrame; frame += step) {
      runtime.beforePhysics(frame === 0 ? 0 : (1000 * step) / MMD_FPS);
      runtime.afterPhysics();
      onFrame?.(frame);
    }
  };

  const { rig, compile } = await binderOf(MODEL, MOTION);
  const [pose, world] = [createPose(rig), createWorld(rig)];
  const morphs = new Float64Array(rig.morphs.length);
  function poseFrame(evaluator: Evaluator, frame: number): void {
    evaluator.poseAt(pose, frame / MMD_FPS);
    resolveMorphs(morphs, rig, pose.morphs);
    updateWorld(world, rig, pose);
  }

  const checked = compile();
  playPeer(CHECK_STEP, (frame) => {
    poseFrame(checked, frame);
    // Its knees also differ from those of babylon-mmd's own JavaScript runtime.
    checkBones(model.runtimeBones, rig, world, frame, 20);
    for (const [index, { name }] of rig.morphs.entries()) {
      const error = Math.abs(model.morph.getMorphWeight(name) - pose.morphs[index]);
      checkSame(`The weight of ${name} on frame ${frame}`, error, 0.001);
    }
  });
  return {
    numerator: () => playPeer(1),
    denominator() {
      const evaluator = compile();
      for (let frame = 0; frame <= animation.endFrame; frame++) poseFrame(evaluator, frame);
    },
    count: 1,
  };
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

function checkBones(
  bones: readonly IMmdRuntimeBone[],
  rig: Rig,
  world: World,
  frame: number,
  mostMm: number,
): void {
  for (const { name, worldMatrix: m } of bones) {
    const theirs = new Vector3(m[12], m[13], -m[14]).multiplyScalar(rig.space.metresPerUnit);
    const metres = theirs.distanceTo(worldPosition(world, nodeNamed(rig, name)));
    checkSame(`Millimetres from babylon-mmd's ${name} on frame ${frame}`, 1000 * metres, mostMm);
  }
}
