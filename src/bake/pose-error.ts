import type { World } from '../rig/world';

/** Error is measured this far from each joint, where the skin is, so that twist counts. */
export const SHELL_METRES = 0.03;

/** The world length of one of a node's axes, which is its scale in metres per unit. */
export function axisLength({ matrices: m }: World, node: number, axis: number): number {
  const o = 16 * node + 4 * axis;
  return Math.sqrt(squared(m[o], m[o + 1], m[o + 2]));
}

/** The distance from a node in one world to a node in another, in metres. */
export function nodeDistance(
  { matrices: a }: World,
  nodeA: number,
  { matrices: b }: World,
  nodeB: number,
): number {
  const i = 16 * nodeA + 12;
  const j = 16 * nodeB + 12;
  return Math.sqrt(squared(a[i] - b[j], a[i + 1] - b[j + 1], a[i + 2] - b[j + 2]));
}

/**
 * The error of `actual` against `exact` for points 3 cm from a node, in metres. It is an upper
 * bound over all directions: the joint's displacement, plus the most that its rotation adds.
 */
export function nodeError(exact: World, actual: World, node: number): number {
  const { matrices: a } = exact;
  const { matrices: b } = actual;
  let sum = 0;
  let most = 0;
  for (let o = 16 * node; o < 16 * node + 12; o += 4) {
    const lengthSquared = squared(a[o], a[o + 1], a[o + 2]);
    if (lengthSquared === 0) continue;
    const moved = squared(a[o] - b[o], a[o + 1] - b[o + 1], a[o + 2] - b[o + 2]) / lengthSquared;
    sum += moved;
    most = Math.max(most, moved);
  }
  // A rotation moves two perpendicular directions fully and its axis not at all; a scale moves one.
  return (
    nodeDistance(exact, node, actual, node) + SHELL_METRES * Math.sqrt(Math.max(sum / 2, most))
  );
}

function squared(x: number, y: number, z: number): number {
  return x * x + y * y + z * z;
}
