import {
  type Box3,
  DirectionalLight,
  EquirectangularReflectionMapping,
  Group,
  HemisphereLight,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  PlaneGeometry,
  ShadowMaterial,
  Sphere,
  SRGBColorSpace,
  type Texture,
  Vector3,
} from 'three';
import { createPixels, rowOf } from '../formats/image/pixels';
import { lerp } from '../rig/math';
import { textureOf } from './textures';
import { materialsOf } from './tree';

export interface Lights {
  object: Object3D;
  /** Fits the shadow to `bounds`, and turns the lamp with the camera. */
  aimAt(bounds: Box3, camera: Object3D): void;
  /**
   * Adapts a character's materials to these lights. Toon materials keep their colours as painted,
   * physical ones are exposed to match them, and metals get an environment map, without which they are black.
   */
  adapt(character: Object3D): void;
}

/** High on the characters' left and in front, near where MMD's own light is. */
const TO_KEY = new Vector3(0.45, 1, 0.75).normalize();

/** Their intensities sum to about π, at which MToon shows a texture's own colours. */
export function createLights(shadowPixels: number): Lights {
  const key = new DirectionalLight('#fff8f0', 1.35);
  key.castShadow = true;
  key.shadow.mapSize.setScalar(shadowPixels);
  key.shadow.radius = shadowPixels / 160;
  // It goes round with the camera, so that a character is never seen from its dark side alone.
  const lamp = new DirectionalLight('#f4f6ff', 0.85);
  const fill = new HemisphereLight('#ffffff', '#b4aeb0', 1.1);

  const shadow = new Mesh(
    new PlaneGeometry(2, 2).rotateX(-Math.PI / 2),
    new ShadowMaterial({ opacity: 0.38, depthWrite: false }),
  );
  shadow.receiveShadow = true;
  shadow.renderOrder = -1000;

  const object = new Group().add(key, key.target, lamp, fill, shadow);
  const sky = createSky();
  const sphere = new Sphere();
  return {
    object,
    aimAt(bounds, camera) {
      lamp.position.set(-0.4, 0.3, 1).applyQuaternion(camera.quaternion);
      const { center, radius: exact } = bounds.getBoundingSphere(sphere);
      // Changing in steps keeps the shadow's softness from pulsing with every stride.
      const radius = 1.25 ** Math.ceil(Math.log(Math.max(exact, 1e-3)) / Math.log(1.25));
      const toFloor = center.y / TO_KEY.y;
      key.target.position.copy(center);
      key.position.copy(center).addScaledVector(TO_KEY, 2 * radius);
      const far = 4 * radius + Math.abs(toFloor);
      const sides = { left: -radius, right: radius, top: radius, bottom: -radius };
      Object.assign(key.shadow.camera, sides, { near: radius, far }).updateProjectionMatrix();
      shadow.position.copy(center).addScaledVector(TO_KEY, -toFloor);
      shadow.scale.setScalar(radius / TO_KEY.y);
    },
    adapt(character) {
      for (const material of materialsOf(character)) {
        material.toneMapped = material instanceof MeshStandardMaterial;
        if (material instanceof MeshStandardMaterial && material.metalness > 0.3) {
          material.envMap = sky;
          material.envMapIntensity = material.metalnessMap ? 0.5 : material.metalness;
        }
      }
    },
  };
}

/** A grey dome, bright overhead, at the least size that three.js can filter. */
function createSky(): Texture {
  const pixels = createPixels(64, 32);
  for (let y = 0; y < pixels.height; y++)
    rowOf(pixels, y).fill(lerp(70, 255, y / (pixels.height - 1)));
  const sky = textureOf(pixels);
  sky.mapping = EquirectangularReflectionMapping;
  sky.colorSpace = SRGBColorSpace;
  return sky;
}
