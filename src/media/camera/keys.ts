import { EPSILON_SECONDS } from '../../base/time';
import { lerp, type Vec3 } from '../../rig/math';
import { CURVE_BYTES, ease } from '../../rig/mmd/curves';
import { MMD_FPS } from '../../rig/mmd/types';

/** An MMD camera, which looks at a point from a distance. Right-handed, in MMD units. */
export interface Orbit {
  target: Vec3;
  /** Radians, as Ry·Rx·Rz. They do not wrap, so a span may make several turns. */
  angles: Vec3;
  /** How far the eye is behind the target. */
  distance: number;
  /** Vertical. */
  fovDegrees: number;
  isOrthographic: boolean;
}

export interface CameraKey extends Orbit {
  frame: number;
  /** The curves that arrive at this key: X, Y, Z, rotation, distance and field of view. */
  curves: Uint8Array;
}

/** At least one key, in order, with no frame repeated. */
export type CameraMotion = readonly CameraKey[];

export const CAMERA_CURVES = 6;

/** A camera that never moves lasts a second, like a single pose. */
export function cameraSeconds(keys: CameraMotion): number {
  return keys.length === 1 ? 1 : keys[keys.length - 1].frame / MMD_FPS;
}

/** The index of the last key at or before `frame`, or of the first if there is none. */
export function keyIndexAt(keys: readonly { frame: number }[], frame: number): number {
  let [low, high] = [0, keys.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >>> 1;
    if (keys[middle].frame <= frame + EPSILON_SECONDS * MMD_FPS) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The camera at a frame, which may be a fraction. Keys one frame apart are a cut, and hold. */
export function orbitAt(keys: CameraMotion, frame: number): Orbit {
  const index = keyIndexAt(keys, frame);
  const from = keys[index];
  const to = keys.at(index + 1);
  if (!to || frame <= from.frame || to.frame - from.frame === 1) return from;
  const fraction = (frame - from.frame) / (to.frame - from.frame);
  const weight = (curve: number): number => ease(to.curves, CURVE_BYTES * curve, fraction);
  const turned = weight(3);
  return {
    target: from.target.map((value, i) => lerp(value, to.target[i], weight(i))) as Vec3,
    angles: from.angles.map((value, i) => lerp(value, to.angles[i], turned)) as Vec3,
    distance: lerp(from.distance, to.distance, weight(4)),
    fovDegrees: lerp(from.fovDegrees, to.fovDegrees, weight(5)),
    isOrthographic: from.isOrthographic,
  };
}

/** The frames on which the picture jumps. A run of keys on every frame is a move, and not cuts. */
export function cutFrames(keys: CameraMotion): number[] {
  const follows = (i: number): boolean => keys[i]?.frame - keys[i - 1]?.frame === 1;
  return keys.flatMap(({ frame }, i) =>
    follows(i) && !(follows(i - 1) && follows(i + 1)) ? [frame] : [],
  );
}
