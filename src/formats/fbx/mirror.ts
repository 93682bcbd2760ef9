import { Matrix4 } from 'three';
import type { Vec3 } from '../../rig/math';
import type { Transform } from '../../rig/transform';

/**
 * Makes a left-handed file right-handed by reversing one axis of every node, so that no node needs
 * a negative scale. It is -1 on that axis and 1 on the others, or all 1 for a right-handed file.
 */
export type Mirror = Vec3;

export function mirrorTransform([x, y, z]: Mirror, transform: Transform): Transform {
  if (x * y * z > 0) return transform;
  const { position: p, rotation: q, scale } = transform;
  return {
    position: [x * p[0], y * p[1], z * p[2]],
    rotation: [-x * q[0], -y * q[1], -z * q[2], q[3]],
    scale,
  };
}

/** Mirrors a matrix that maps one node's space to another's. */
export function mirrorMatrix(mirror: Mirror, matrix: Matrix4): Matrix4 {
  return mirrorPoints(mirror, matrix).multiply(new Matrix4().makeScale(...mirror));
}

/** Mirrors a matrix that maps the file's unmirrored points into a node's space. */
export function mirrorPoints(mirror: Mirror, matrix: Matrix4): Matrix4 {
  return new Matrix4().makeScale(...mirror).multiply(matrix);
}
