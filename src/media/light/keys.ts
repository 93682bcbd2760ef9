import { lerp, type Vec3 } from '../../rig/math';
import { keyIndexAt } from '../camera/keys';
import type { Light } from './light';

/** Each channel of the light that MMD starts with. */
export const MMD_LIGHT = 154 / 255;
/** The way that it travels. */
export const MMD_DIRECTION: Vec3 = [-0.5, -1, -0.5];

/** One of a VMD's light keys. Right-handed. */
export interface LightKey {
  frame: number;
  /** From 0 to 1. */
  color: Vec3;
  /** The way that the light travels, at any length. */
  direction: Vec3;
}

/** At least one key, in order, with no frame repeated. */
export type LightMotion = readonly LightKey[];

/** The light at a frame, which may be a fraction. Keys one frame apart are a cut, and hold. */
export function keyedLight(keys: LightMotion, frame: number): Pick<Light, 'toLight' | 'color'> {
  const index = keyIndexAt(keys, frame);
  const from = keys[index];
  const to = keys.at(index + 1) ?? from;
  const span = to.frame - from.frame;
  const share = span > 1 ? Math.max(0, frame - from.frame) / span : 0;
  const mix = (a: Vec3, b: Vec3): number[] => a.map((value, k) => lerp(value, b[k], share));
  const direction = mix(from.direction, to.direction);
  const length = Math.hypot(...direction);
  return {
    toLight: length > 1e-6 ? (direction.map((part) => 0 - part / length) as Vec3) : [0, 1, 0],
    color: mix(from.color, to.color).map((channel) => channel / MMD_LIGHT) as Vec3,
  };
}
