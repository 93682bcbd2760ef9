import type { World } from '../rig/world';

/** Error is measured this far from each joint, where the skin is, so that twist counts. */
export const SHELL_METRES = 0.03;

/** The length of one of a node's axes in the world: its scale there, in metres to a unit. */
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
 * How far `actual` moves the points 3 cm from a node away from where `exact` has them, in metres.
 * It is an upper bound for every direction: the joint's own shift, plus the turn at its worst.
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
  // A turn moves two perpendicular directions fully and its axis not at all; a stretch moves one.
  return (
    nodeDistance(exact, node, actual, node) + SHELL_METRES * Math.sqrt(Math.max(sum / 2, most))
  );
}
