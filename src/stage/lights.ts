import {
  type Box3,
  Color,
  DirectionalLight,
  EquirectangularReflectionMapping,
  Group,
  HemisphereLight,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  MeshStandardMaterial,
  type Object3D,
  PlaneGeometry,
  ShadowMaterial,
  Sphere,
  SRGBColorSpace,
  type Texture,
} from 'three';
import { createPixels, rowOf } from '../formats/image/pixels';
import type { Light } from '../media/light/light';
import { lerp, type Vec3 } from '../rig/math';
import { createLightUniforms, MmdShaderMaterial } from './mmd/lit-material';
import { SCENERY_SHADOW } from './palette';
import { patchShader } from './patch-shader';
import { textureOf } from './textures';
import { materialsOf } from './tree';
import { UNDERLAY, UNDERLAY_ORDER } from './underlay';

export interface Lights {
  object: Object3D;
  /** `hasShadow` says whether the floor shows one. Call `aimAt` afterwards. */
  set(light: Light, hasShadow: boolean): void;
  /** Fits the shadow to `bounds`, and turns the lamp with the camera. */
  aimAt(bounds: Box3, camera: Object3D): void;
  /**
   * Adapts a model's materials to these lights. Toon materials keep their colours as painted,
   * physical ones are exposed to match them, and metals get an environment map, without which they are black.
   */
  adapt(model: Object3D): void;
  dispose(): void;
}

/** Under a white light the intensities sum to about π, at which MToon shows a texture's own colours. */
const KEY = { color: new Color('#fff8f0'), intensity: 1.35 };
const LAMP = { color: new Color('#f4f6ff'), intensity: 0.85 };
const FILL = { ground: new Color('#b4aeb0'), intensity: 1.1 };
const FILL_SHARE = FILL.intensity / (KEY.intensity + LAMP.intensity + FILL.intensity);
/** For self-shadow, this much goes from the lamp to the key, as the lamp would fill the shadows in. */
const SELF_SHADOW_INTENSITY = 0.6;

/** The sine of the lowest light that throws a shadow on the floor, which is then ten times as long. */
const LOWEST_LIGHT = 0.1;
/** How far a shadow's edge is blurred, in its own pixels. More would be grainy. */
const BLUR_PIXELS = 3.2;

export function createLights(shadowPixels: number): Lights {
  const key = new DirectionalLight(KEY.color, KEY.intensity);
  key.castShadow = true;
  key.shadow.mapSize.setScalar(shadowPixels);
  key.shadow.radius = BLUR_PIXELS;
  // It goes round with the camera, so that a character is never seen from its dark side alone.
  const lamp = new DirectionalLight(LAMP.color, LAMP.intensity);
  const fill = new HemisphereLight('#ffffff', FILL.ground, FILL.intensity);

  const shadow = new Mesh(
    new PlaneGeometry(2, 2).rotateX(-Math.PI / 2),
    new ShadowMaterial({ ...UNDERLAY, opacity: 1 - SCENERY_SHADOW }),
  );
  shadow.receiveShadow = true;
  shadow.renderOrder = UNDERLAY_ORDER.shadow;

  const mmd = createLightUniforms();
  const toLight = mmd.toLight.value;
  const unlitTint = { value: new Color() };
  const sky = createSky();
  const sphere = new Sphere();
  return {
    object: new Group().add(key, key.target, lamp, fill, shadow),
    set(light, hasShadow) {
      toLight.fromArray(light.toLight);
      mmd.lightColor.value.fromArray(light.color);
      mmd.ambientColor.value.fromArray(light.ambient);
      const [color, ambient] = [light.color, light.ambient].map(toLinear);
      key.color.copy(KEY.color).multiply(color);
      lamp.color.copy(LAMP.color).multiply(color);
      const moved = light.selfShadow ? SELF_SHADOW_INTENSITY : 0;
      key.intensity = KEY.intensity + moved;
      lamp.intensity = LAMP.intensity - moved;
      fill.color.copy(ambient);
      fill.groundColor.copy(FILL.ground).multiply(ambient);
      unlitTint.value.lerpColors(color, ambient, FILL_SHARE);
      // A shadow fades with the light that throws it.
      key.shadow.intensity = Math.min(1, Math.max(...light.color) / 0.5);
      shadow.visible = hasShadow && toLight.y > 0;
    },
    aimAt(bounds, camera) {
      lamp.position.set(-0.4, 0.3, 1).applyQuaternion(camera.quaternion);
      const { center, radius: exact } = bounds.getBoundingSphere(sphere);
      // Changing in steps keeps the shadow's softness from pulsing with every stride.
      const radius = 1.25 ** Math.ceil(Math.log(Math.max(exact, 1e-3)) / Math.log(1.25));
      const rise = Math.max(toLight.y, LOWEST_LIGHT);
      const toFloor = center.y / rise;
      key.target.position.copy(center);
      key.position.copy(center).addScaledVector(toLight, 2 * radius);
      const far = 6 * radius + Math.abs(toFloor) + radius / rise;
      const sides = { left: -radius, right: radius, top: radius, bottom: -radius };
      Object.assign(key.shadow.camera, sides, { near: radius, far }).updateProjectionMatrix();
      // A surface must clear its own blurred shadow.
      const blurMetres = (2 * radius * BLUR_PIXELS) / shadowPixels;
      key.shadow.normalBias = 1.5 * blurMetres;
      key.shadow.bias = -blurMetres / (far - radius);
      shadow.position.copy(center).addScaledVector(toLight, -toFloor).setY(0);
      shadow.scale.setScalar(radius / rise);
    },
    adapt(model) {
      for (const material of materialsOf(model)) {
        material.toneMapped = material instanceof MeshStandardMaterial;
        if (material instanceof MmdShaderMaterial) Object.assign(material.uniforms, mmd);
        if (isUnlit(material)) tintWith(material, unlitTint);
        if (material instanceof MeshStandardMaterial && material.metalness > 0.3) {
          material.envMap = sky;
          material.envMapIntensity = material.metalnessMap ? 0.5 : material.metalness;
        }
      }
    },
    dispose() {
      key.dispose();
      sky.dispose();
    },
  };
}

/** Past white it rises evenly, as the power would soon burn everything out. */
function toLinear(factors: Vec3): Color {
  return new Color().fromArray(factors.map((factor) => Math.min(factor, factor ** 2.2)));
}

/** Scenery's unlit materials are Lambert ones, for the sake of the shadow map. */
function isUnlit(material: Material): boolean {
  return material instanceof MeshBasicMaterial || material instanceof MeshLambertMaterial;
}

/** An unlit model still takes the light's colour, or it would glow in a night scene. */
function tintWith(material: Material, unlitTint: { value: Color }): void {
  patchShader(material, 'unlitTint', (shader) => {
    shader.uniforms.unlitTint = unlitTint;
    shader.fragmentShader = `uniform vec3 unlitTint;\n${shader.fragmentShader}`.replace(
      '#include <opaque_fragment>',
      'outgoingLight *= unlitTint;\n$&',
    );
  });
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
