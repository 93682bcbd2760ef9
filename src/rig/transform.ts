import { Matrix4, Quaternion, Vector3 } from 'three';
import type { RigNode } from './rig';

export type Transform = Pick<RigNode, 'position' | 'rotation' | 'scale'>;

export function toMatrix({ position, rotation, scale }: Transform): Matrix4 {
  return new Matrix4().compose(
    new Vector3(...position),
    new Quaternion(...rotation),
    new Vector3(...scale),
  );
}

/**
 * Decomposes a matrix, losing any shear. A mirrored matrix can be decomposed in several ways, so
 * the scale takes the signs of `like` where they fit.
 */
export function toTransform(matrix: Matrix4, like: readonly number[] = [1, 1, 1]): Transform {
  const signs = like.map((value): number => (value < 0 ? -1 : 1));
  if (matrix.determinant() * signs[0] * signs[1] * signs[2] < 0) signs[0] = -signs[0];
  const scale = new Vector3().setFromMatrixScale(matrix).multiply(new Vector3().fromArray(signs));
  const rotation = new Quaternion();
  if (scale.x * scale.y * scale.z !== 0) {
    const unscaled = matrix.clone().scale(new Vector3(1, 1, 1).divide(scale));
    rotation.setFromRotationMatrix(unscaled).normalize();
  }
  return {
    position: new Vector3().setFromMatrixPosition(matrix).toArray(),
    rotation: rotation.toArray(),
    scale: scale.toArray(),
  };
}

export function isInvertible(matrix: Matrix4): boolean {
  return Math.abs(matrix.determinant()) > 1e-24;
}

/** Whether two vectors differ by no more than the rounding in a file. */
export function isClose(a: readonly number[], b: readonly number[], tolerance = 1e-5): boolean {
  let size = 1;
  for (const value of a) size = Math.max(size, Math.abs(value));
  return a.every((value, i) => Math.abs(value - b[i]) <= tolerance * size);
}

export function isSameRotation(a: readonly number[], b: readonly number[]): boolean {
  const opposite = b.map((value) => -value);
  return isClose(a, b) || isClose(a, opposite);
}

export function isUniform([x, y, z]: readonly number[]): boolean {
  return Math.abs(x - y) + Math.abs(x - z) <= 1e-3 * Math.abs(x);
}
