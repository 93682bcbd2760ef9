import {
  Box3,
  Group,
  LinearToneMapping,
  type Object3D,
  PerspectiveCamera,
  Sphere,
  type Texture,
  Vector3,
} from 'three';
import { type Backdrop, STUDIO_BACKDROP } from '../media/backdrop';
import type { Shot } from '../media/camera/shot';
import { DAYLIGHT, type Light } from '../media/light/light';
import { createBackground } from './background';
import { createFloor } from './floor';
import type { ModelInstance } from './instance';
import { createLights } from './lights';
import { disposeTree } from './tree';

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

export function applyShot({ camera, target }: OrbitCamera, shot: Shot): void {
  camera.position.fromArray(shot.position);
  camera.quaternion.fromArray(shot.rotation);
  camera.fov = shot.fovDegrees;
  target.fromArray(shot.focus);
}

/** How the stage looks at one moment. */
export interface StageLook extends Omit<Backdrop, 'image'> {
  light: Light;
  /** The backdrop's image, which the caller owns. */
  picture?: Texture;
  /** Whether the floor has the editor's grid. */
  grid: boolean;
  /** That of the video's frame, where the view shows more than the frame. */
  frameAspect?: number;
}

export const STUDIO_LOOK: StageLook = { ...STUDIO_BACKDROP, light: DAYLIGHT, grid: true };

/** The background, the floor and the lights. */
export interface Studio {
  object: Object3D;
  /** The scenery that is shown with it, which the clipping planes must reach. */
  scenery: Set<ModelInstance>;
  /** Adapts an instance's materials to the lights. */
  light(instance: ModelInstance): void;
  /** Takes on a look, and fits the floor, the shadow and the clipping planes to the characters. Call before drawing. */
  fit(characters: readonly ModelInstance[], view: OrbitCamera, look?: StageLook): void;
  /** Needless where the WebGL context ends with it. */
  dispose(): void;
}

const SHADOW_PIXELS: Record<RenderQuality, number> = { draft: 512, full: 2048 };

export function createStudio(quality: RenderQuality): Studio {
  const background = createBackground();
  const floor = createFloor();
  const lights = createLights(SHADOW_PIXELS[quality]);
  const scenery = new Set<ModelInstance>();
  const bounds = new Box3();
  const box = new Box3();
  const sphere = new Sphere();
  const object = new Group().add(background.object, floor.object, lights.object);
  return {
    object,
    scenery,
    light: (instance) => lights.adapt(instance.object),
    fit(characters, { camera, target }, look = STUDIO_LOOK) {
      let size = characters.length > 0 ? 0 : HUMAN_METRES;
      bounds.makeEmpty();
      for (const character of characters) {
        bounds.union(placedBounds(character, box));
        size = Math.max(size, character.sizeMetres);
        character.object.traverse((part) => {
          part.receiveShadow = look.light.selfShadow;
        });
      }
      const distance = camera.position.distanceTo(target);
      const floorRadius = Math.max(7 * size, 2.5 * distance);
      camera.near = distance / 40;
      camera.far = distance + 20 * floorRadius;
      for (const piece of scenery) {
        const { center, radius } = placedBounds(piece, box).getBoundingSphere(sphere);
        camera.far = Math.max(camera.far, camera.position.distanceTo(center) + radius);
      }
      camera.updateProjectionMatrix();
      camera.updateMatrixWorld();

      background.show(look.color, look.picture);
      background.fit(camera, look.frameAspect ?? camera.aspect);
      floor.object.visible = look.floor;
      floor.paint(look.color, look.grid);
      floor.place(target, floorRadius, size);
      lights.set(look.light, look.shadow);
      lights.aimAt(bounds, camera);
    },
    dispose() {
      background.show(undefined, undefined);
      lights.dispose();
      disposeTree(object);
    },
  };
}

/** The box around an instance's last pose, in world space. */
export function placedBounds(instance: ModelInstance, out = new Box3()): Box3 {
  instance.object.updateWorldMatrix(true, false);
  return instance.measure(out).applyMatrix4(instance.object.matrixWorld);
}
