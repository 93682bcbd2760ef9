import { Quaternion } from 'three';
import { normalizeQuat } from '../rig/math';

/** Writes the rotation that lies at `t` between the keys at offsets `from` and `to` of `keys`. */
export type Interpolation = (
  out: Float32Array,
  o: number,
  keys: Float32Array,
  from: number,
  to: number,
  t: number,
) => void;

const slerpFlat = Quaternion.slerpFlat as unknown as (
  out: Float32Array,
  o: number,
  a: Float32Array,
  i: number,
  b: Float32Array,
  j: number,
  t: number,
) => void;

/** The slerp of three.js, not our faster one, since the tolerance must hold in other players. */
export const slerp: Interpolation = (out, o, keys, from, to, t) =>
  slerpFlat(out, o, keys, from, keys, to, t);

const byComponent: Interpolation = (out, o, keys, from, to, t) => {
  let dot = 0;
  for (let k = 0; k < 4; k++) dot += keys[from + k] * keys[to + k];
  const towards = dot < 0 ? -t : t;
  for (let k = 0; k < 4; k++) out[o + k] = (1 - t) * keys[from + k] + towards * keys[to + k];
  normalizeQuat(out, o);
};

/**
 * How programs interpolate rotation keys. three.js and MMD use slerp. Blender and Unity interpolate
 * each component, which deviates more as keys get further apart. A tolerance has to hold for both.
 */
export const INTERPOLATIONS: readonly Interpolation[] = [slerp, byComponent];

/** The angle between two nearby rotations, at offsets `i` and `j` of their arrays. */
export function radiansApart(a: Float32Array, b: Float32Array, i: number, j = i): number {
  let apart = 0;
  let opposed = 0;
  for (let k = 0; k < 4; k++) {
    apart += (a[i + k] - b[j + k]) ** 2;
    opposed += (a[i + k] + b[j + k]) ** 2;
  }
  return 2 * Math.sqrt(Math.min(apart, opposed));
}
