import { type Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import type { GLTF } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { playInThree } from './three-gltf';

/** Plays an exported clip's root motion as a game engine does. */
export interface EnginePlayer {
  seconds: number;
  /** The capsule's place after some laps and a time into the next. It starts at the origin. */
  capsule(time: number, laps?: number): { position: number[]; degrees: number };
  /** A bone's place in the world, under the capsule. */
  bone(name: string, time: number, laps?: number): Vector3;
}

/** The root bone is held at its first pose, and its changes from there move a capsule. */
export function playAsEngine({ scene, animations }: GLTF, root: string, clip = 0): EnginePlayer {
  const seconds = animations[clip].duration;
  const model: Object3D = scene.clone();
  model.updateMatrixWorld(true);
  const matrixOf = (name: string): Matrix4 => {
    const node = model.getObjectByName(name);
    if (!node) throw new Error(`The file has no ${name}.`);
    return node.matrixWorld.clone();
  };
  const unrest = matrixOf(root).invert();
  const show = playInThree(model, animations[clip]);
  const rootAt = (time: number): Matrix4 => {
    show(time);
    return matrixOf(root).multiply(unrest);
  };
  const unstart = rootAt(0).invert();
  const lap = unstart.clone().multiply(rootAt(seconds));
  const after = (laps: number): Matrix4 =>
    laps === 0 ? unstart.clone() : after(laps - 1).premultiply(lap);
  return {
    seconds,
    capsule(time, laps = 0) {
      const [position, turn] = [new Vector3(), new Quaternion()];
      after(laps).multiply(rootAt(time)).decompose(position, turn, new Vector3());
      const { x, z } = new Vector3(0, 0, 1).applyQuaternion(turn);
      return { position: position.toArray(), degrees: (Math.atan2(x, z) * 180) / Math.PI };
    },
    bone(name, time, laps = 0) {
      show(time);
      return new Vector3().setFromMatrixPosition(after(laps).multiply(matrixOf(name)));
    },
  };
}
