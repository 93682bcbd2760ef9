import { type Quaternion, Vector3 } from 'three';
import { multiplyQuat } from '../../rig/math';

/** Rigid transforms in world space, one for each bone of a `Body`: a quaternion, then a position. */
export type Frame = Float64Array;

export const STRIDE = 7;

export function positionOf(out: Vector3, frame: Frame, bone: number): Vector3 {
  return out.fromArray(frame, STRIDE * bone + 4);
}

export function rotationOf(out: Quaternion, frame: Frame, bone: number): Quaternion {
  return out.fromArray(frame, STRIDE * bone);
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

const origin = new Vector3();

/** Takes a point from a bone's space to the world, in place. */
export function toWorld(point: Vector3, frame: Frame, bone: number): Vector3 {
  return rotate(point, frame, bone).add(positionOf(origin, frame, bone));
}

export function toLocal(point: Vector3, frame: Frame, bone: number): Vector3 {
  return rotate(point.sub(positionOf(origin, frame, bone)), frame, bone, -1);
}

const moved = new Vector3();

/** out[at] = a[i] · b[j], where b acts first. */
export function compose(out: Frame, at: number, a: Frame, i: number, b: Frame, j: number): void {
  toWorld(positionOf(moved, b, j), a, i).toArray(out, STRIDE * at + 4);
  multiplyQuat(out, STRIDE * at, a, STRIDE * i, b, STRIDE * j);
}
