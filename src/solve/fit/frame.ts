import type { Quaternion, Vector3 } from 'three';

/**
 * For each bone of a `Body`, its rotation and position in world space, and then the local rotation
 * that it was recorded with.
 * three.js's `fromArray` and `toArray` see every kind of array, and are too slow to use on them.
 */
export type Frame = Float64Array;

export const STRIDE = 11;
export const LOCAL = 7;

export function positionOf(out: Vector3, frame: Frame, bone: number): Vector3 {
  const o = STRIDE * bone;
  out.x = frame[o + 4];
  out.y = frame[o + 5];
  out.z = frame[o + 6];
  return out;
}

export function rotationOf(out: Quaternion, frame: Frame, bone: number): Quaternion {
  const o = STRIDE * bone;
  return out.set(frame[o], frame[o + 1], frame[o + 2], frame[o + 3]);
}

export function localRotationOf(out: Quaternion, frame: Frame, bone: number): Quaternion {
  const o = STRIDE * bone + LOCAL;
  return out.set(frame[o], frame[o + 1], frame[o + 2], frame[o + 3]);
}

/** Takes a direction from a bone's axes to the world's, in place, or back with a `sign` of -1. */
export function rotate(v: Vector3, frame: Frame, bone: number, sign = 1): Vector3 {
  const o = STRIDE * bone;
  const x = frame[o];
  const y = frame[o + 1];
  const z = frame[o + 2];
  const w = sign * frame[o + 3];
  const tx = 2 * (y * v.z - z * v.y);
  const ty = 2 * (z * v.x - x * v.z);
  const tz = 2 * (x * v.y - y * v.x);
  v.x += w * tx + y * tz - z * ty;
  v.y += w * ty + z * tx - x * tz;
  v.z += w * tz + x * ty - y * tx;
  return v;
}

function translate(point: Vector3, frame: Frame, bone: number, sign: number): Vector3 {
  const o = STRIDE * bone;
  point.x += sign * frame[o + 4];
  point.y += sign * frame[o + 5];
  point.z += sign * frame[o + 6];
  return point;
}

/** Takes a point from a bone's space to the world, in place. */
export function toWorld(point: Vector3, frame: Frame, bone: number): Vector3 {
  return translate(rotate(point, frame, bone), frame, bone, 1);
}

export function toLocal(point: Vector3, frame: Frame, bone: number): Vector3 {
  return rotate(translate(point, frame, bone, -1), frame, bone, -1);
}

/** Writes the transform that rotates by `turn` and leaves `pivot` where it is. */
export function turnAbout(out: Frame, { x, y, z, w }: Quaternion, pivot: Vector3): void {
  const tx = 2 * (y * pivot.z - z * pivot.y);
  const ty = 2 * (z * pivot.x - x * pivot.z);
  const tz = 2 * (x * pivot.y - y * pivot.x);
  out[0] = x;
  out[1] = y;
  out[2] = z;
  out[3] = w;
  out[4] = z * ty - w * tx - y * tz;
  out[5] = x * tz - w * ty - z * tx;
  out[6] = y * tx - w * tz - x * ty;
}

/** out[at] = a[first] · b[second], where b acts first. `out[at]` is neither of the others. */
export function compose(
  out: Frame,
  at: number,
  a: Frame,
  first: number,
  b: Frame,
  second: number,
): void {
  const o = STRIDE * at;
  const i = STRIDE * first;
  const j = STRIDE * second;
  const x = a[i];
  const y = a[i + 1];
  const z = a[i + 2];
  const w = a[i + 3];
  out[o] = w * b[j] + x * b[j + 3] + y * b[j + 2] - z * b[j + 1];
  out[o + 1] = w * b[j + 1] - x * b[j + 2] + y * b[j + 3] + z * b[j];
  out[o + 2] = w * b[j + 2] + x * b[j + 1] - y * b[j] + z * b[j + 3];
  out[o + 3] = w * b[j + 3] - x * b[j] - y * b[j + 1] - z * b[j + 2];
  const tx = 2 * (y * b[j + 6] - z * b[j + 5]);
  const ty = 2 * (z * b[j + 4] - x * b[j + 6]);
  const tz = 2 * (x * b[j + 5] - y * b[j + 4]);
  out[o + 4] = a[i + 4] + b[j + 4] + w * tx + y * tz - z * ty;
  out[o + 5] = a[i + 5] + b[j + 5] + w * ty + z * tx - x * tz;
  out[o + 6] = a[i + 6] + b[j + 6] + w * tz + x * ty - y * tx;
}
