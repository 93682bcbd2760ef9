import type { World } from '../rig/world';

/** Error is measured this far from each joint, where the skin is, so that twist counts. */
export const SHELL_METRES = 0.03;

/** The world length of one of a node's axes, which is its scale in metres per unit. */
export function axisLength({ matrices: m }: World, node: number, axis: number): number {
  const o = 16 * node + 4 * axis;
  return Math.sqrt(m[o] ** 2 + m[o + 1] ** 2 + m[o + 2] ** 2);
}

/** The distance from a node in one world to a node in another, in metres. */
export function nodeDistance(a: World, nodeA: number, b: World, nodeB: number): number {
  let sum = 0;
  for (let k = 12; k < 15; k++)
    sum += (a.matrices[16 * nodeA + k] - b.matrices[16 * nodeB + k]) ** 2;
  return Math.sqrt(sum);
}

/**
 * The error of `actual` against `exact` for points 3 cm from a node, in metres. It is an upper
 * bound over all directions: the joint's displacement, plus the most that its rotation adds.
 */
export function nodeError(exact: World, actual: World, node: number): number {
  let sum = 0;
  let most = 0;
  for (let axis = 0; axis < 3; axis++) {
    const length = axisLength(exact, node, axis);
    if (length === 0) continue;
    let squared = 0;
    for (let o = 16 * node + 4 * axis, k = o; k < o + 3; k++) {
      squared += ((exact.matrices[k] - actual.matrices[k]) / length) ** 2;
    }
    sum += squared;
    most = Math.max(most, squared);
  }
  // A rotation moves two perpendicular directions fully and its axis not at all; a scale moves one.
  return (
    nodeDistance(exact, node, actual, node) + SHELL_METRES * Math.sqrt(Math.max(sum / 2, most))
  );
}
