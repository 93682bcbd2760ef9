import { Box3, Group, LinearToneMapping, type Object3D, PerspectiveCamera, Vector3 } from 'three';
import { createFloor } from './floor';
import type { ModelInstance } from './instance';
import { createLights } from './lights';

/** `draft` has no antialiasing and a coarser shadow, for WebGL that runs in software. */
export type RenderQuality = 'draft' | 'full';

/** The renderer's settings that the lights are balanced for. */
export const TONE_MAPPING = { toneMapping: LinearToneMapping, toneMappingExposure: 1.25 };

const HUMAN_METRES = 1.7;

export interface OrbitCamera {
  camera: PerspectiveCamera;
  /** The point that the camera looks at. The floor and the clipping planes depend on it. */
  target: Vector3;
}

export function createOrbitCamera(): OrbitCamera {
  const camera = new PerspectiveCamera(30);
  const target = new Vector3(0, HUMAN_METRES / 2, 0);
  camera.position.set(2, 1.8, 4);
  camera.lookAt(target);
  return { camera, target };
}

/** The floor and the lights. Their GPU resources are freed with the WebGL context. */
export interface Scenery {
  object: Object3D;
  /** Adapts an instance's materials to the lights. */
  light(instance: ModelInstance): void;
  /** Fits the floor, the shadow and the clipping planes to the characters. Call before drawing. */
  fit(characters: readonly ModelInstance[], view: OrbitCamera): void;
}

export function createScenery(quality: RenderQuality): Scenery {
  const floor = createFloor();
  const lights = createLights(quality === 'full' ? 1024 : 512);
  const bounds = new Box3();
  const box = new Box3();
  return {
    object: new Group().add(floor.object, lights.object),
    light: ({ object }) => lights.adapt(object),
    fit(characters, { camera, target }) {
      let size = characters.length > 0 ? 0 : HUMAN_METRES;
      bounds.makeEmpty();
      for (const character of characters) {
        bounds.union(placedBounds(character, box));
        size = Math.max(size, character.sizeMetres);
      }
      const distance = camera.position.distanceTo(target);
      const floorRadius = Math.max(7 * size, 2.5 * distance);
      camera.near = distance / 40;
      camera.far = distance + 20 * floorRadius;
      camera.updateProjectionMatrix();
      camera.updateMatrixWorld();
      floor.place(target, floorRadius, size);
      lights.aimAt(bounds, camera);
    },
  };
}

/** The box around an instance's last pose, in world space. */
export function placedBounds(instance: ModelInstance, out = new Box3()): Box3 {
  instance.object.updateWorldMatrix(true, false);
  return instance.measure(out).applyMatrix4(instance.object.matrixWorld);
}
