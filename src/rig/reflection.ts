import { Matrix4, Quaternion } from 'three';
import type { Floats } from './math';
import type { Rig, RigNode } from './rig';

/**
 * Negative scale. Any mix of signs is a half turn, with or without a reflection through the origin.
 * That reflection commutes with every rotation, so a bone beneath it turns like any other once the
 * half turn is counted as part of the rotation.
 */

/** Multiplies the quaternion at `q[o]` by the half turn in a scale, if it has one. Twice undoes it. */
export function applyHalfTurn(q: Floats, o: number, sx: number, sy: number, sz: number): void {
  if (sx < 0 === sy < 0 && sy < 0 === sz < 0) return;
  // It is about the axis whose sign differs from the other two.
  const axis = sy < 0 === sz < 0 ? 0 : sx < 0 === sz < 0 ? 1 : 2;
  const next = o + ((axis + 1) % 3);
  const last = o + ((axis + 2) % 3);
  const along = q[o + axis];
  const across = q[next];
  q[o + axis] = q[o + 3];
  q[o + 3] = -along;
  q[next] = q[last];
  q[last] = -across;
}

/** The half turn in a node's scale, or no rotation. */
export function halfTurnOf({ scale }: RigNode): Quaternion {
  const turn = [0, 0, 0, 1];
  applyHalfTurn(turn, 0, ...scale);
  return new Quaternion().fromArray(turn);
}

/** The same skeleton, with each half turn moved from a node's scale into its rotation. */
export function withHalfTurnsInRotations(rig: Rig): Rig {
  const nodes = rig.nodes.map((node): RigNode => {
    const sign = node.scale.filter((value) => value < 0).length % 2 ? -1 : 1;
    const [x, y, z] = node.scale.map((value) => sign * Math.abs(value));
    const rotation = new Quaternion(...node.rotation).multiply(halfTurnOf(node)).toArray();
    return { ...node, rotation, scale: [x, y, z] };
  });
  return { ...rig, nodes };
}

const matrix = new Matrix4();

/** Whether the 4 × 4 matrix of `node` among `matrices` swaps left and right. */
export function isReflected(matrices: Float64Array, node: number): boolean {
  return matrix.fromArray(matrices, 16 * node).determinant() < 0;
}
