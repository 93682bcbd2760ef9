import { Vector3 } from 'three';
import type { Clip } from '../clip';
import { TINY } from '../humanoid/orient';
import { DEGREE, quantile } from '../math';
import { ancestors, isWithin, type Rig } from '../rig';
import { roleEntries } from '../roles';
import { createWorld, type World, worldMatrix, worldPosition, worldRotation } from '../world';

/** How the bones that two skeletons share by name compare. */
export interface Likeness {
  /** The target's size over the source's. */
  size: number;
  /** Whether local transforms mean the same on both: one hierarchy, one build and the same axes. */
  isSame: boolean;
}

/** A bone's offset in its parent's axes, in metres. */
function offsetOf(rig: Rig, world: World, node: number): Vector3 {
  const { position, parent } = rig.nodes[node];
  const scale = new Vector3().setFromMatrixScale(worldMatrix(world, parent));
  return new Vector3(...position).multiply(scale);
}

/** `pairs` gives the target's node for each of the source's, or -1. */
export function compareSkeletons(clip: Clip, source: Rig, target: Rig, pairs: number[]): Likeness {
  const [from, to] = [createWorld(source), createWorld(target)];
  const { hips } = source.roles;
  const above = hips === undefined ? [] : [hips, ...ancestors(source, hips)];
  const roleNodes = new Set(Object.values(source.roles));
  const placed = new Set(clip.tracks.filter((t) => t.channel === 'position').map((t) => t.target));
  // What lies above the hips differs between exports, and a free foot rests wherever it was left.
  const isFree = (node: number): boolean =>
    above.includes(node) ||
    (placed.has(node) && hips !== undefined && !isWithin(source, node, hips));
  const inner = source.bones.filter(
    (node) =>
      pairs[node] >= 0 &&
      !isFree(node) &&
      source.nodes[node].parent >= 0 &&
      (hips === undefined || roleNodes.has(node)),
  );
  const joined = inner.filter((node) => {
    const parent = target.nodes[pairs[node]].parent;
    return parent >= 0 && pairs[source.nodes[node].parent] === parent;
  });
  const offsets = joined.map((node) => [
    offsetOf(source, from, node),
    offsetOf(target, to, pairs[node]),
  ]);
  const ratios = offsets
    .filter(([a]) => a.length() > TINY)
    .map(([a, b]) => b.length() / a.length());
  const median = ratios.length > 0 ? quantile(ratios, 0.5) : 1;
  const size = median > TINY && Math.abs(median - 1) > 1e-4 ? median : 1;
  const longest = Math.max(0, ...offsets.map(([, b]) => b.length()));
  const isBuiltAlike = offsets.every(
    ([a, b]) => a.multiplyScalar(size).distanceTo(b) <= 0.02 * b.length() + 0.01 * longest,
  );
  const keepsRoles = roleEntries(source.roles).every(
    ([role, node]) => target.roles[role] === undefined || target.roles[role] === pairs[node],
  );
  const isSame =
    joined.length > 0 &&
    joined.length === inner.length &&
    isBuiltAlike &&
    keepsRoles &&
    !isRolled(source, from, to, pairs, joined);
  return { size, isSame };
}

/** Offsets along a bone say nothing of its roll. That shows where both rest in the same pose. */
function isRolled(source: Rig, from: World, to: World, pairs: number[], nodes: number[]): boolean {
  const restsAlike = nodes.every((node) => {
    const { parent } = source.nodes[node];
    const a = worldPosition(from, node).sub(worldPosition(from, parent));
    const b = worldPosition(to, pairs[node]).sub(worldPosition(to, pairs[parent]));
    return a.length() < TINY || b.length() < TINY || a.angleTo(b) < 3 * DEGREE;
  });
  return (
    restsAlike &&
    nodes.some(
      (node) => worldRotation(from, node).angleTo(worldRotation(to, pairs[node])) > 5 * DEGREE,
    )
  );
}
