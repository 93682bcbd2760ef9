import { Vector3 } from 'three';
import { keyedTargets, movesNode } from '../../rig/clip';
import { DEGREE, quantile } from '../../rig/math';
import { ancestors, isWithin, type Rig } from '../../rig/rig';
import { type Role, roleEntries } from '../../rig/roles';
import { type World, worldMatrix, worldPosition, worldRotation } from '../../rig/world';
import { TINY } from '../humanoid/orient';
import { hipsLineage, nodesOf } from '../humanoid/tree';
import { withTargetAxes } from './bone-axes';
import type { PairedRigs } from './match-names';

/** How the bones that two skeletons share by name compare. */
interface Comparison {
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

/**
 * Compares two skeletons, and gives the source and its clip in the target's bone axes if those are
 * the only difference.
 */
export function reconcileSkeletons(paired: PairedRigs): PairedRigs & Comparison {
  const plain = { ...paired, ...compareSkeletons(paired) };
  const turned = !plain.isSame && restsAlike(paired) && withTargetAxes(paired);
  if (!turned) return plain;
  const comparison = compareSkeletons(turned);
  return comparison.isSame ? { ...turned, ...comparison } : plain;
}

/** A node that only holds a joint's scale, as in a stretchy FBX, stands for that joint. */
function jointOf({ nodes, bones }: Rig, node: number): number {
  const { parent, position, rotation } = nodes[node];
  const isInPlace = [...position, ...rotation.slice(0, 3)].every((value) => value === 0);
  return isInPlace && !bones.includes(node) && bones.includes(parent) ? parent : node;
}

/** Biped slides these joints as the trunk bends, by up to `MOST_SLIDE` of the longest bone. */
const SLIDING: Role[] = ['leftShoulder', 'rightShoulder', 'leftUpperLeg', 'rightUpperLeg'];
const MOST_SLIDE = 0.1;

function compareSkeletons(paired: PairedRigs): Comparison {
  const { clip, source, target, pairs, from, to } = paired;
  const { hips } = source.roles;
  const above = hipsLineage(source);
  const roleNodes = new Set(Object.values(source.roles));
  const placed = keyedTargets(clip.tracks, 'position');
  // What lies above the hips differs between exports, and a free foot rests wherever it was left.
  const isFree = (node: number): boolean =>
    above.includes(node) ||
    (placed.has(node) && hips !== undefined && !isWithin(source, node, hips));
  // The top of a free limb may hang from anything, but the rest of it has to be linked alike.
  const isInLimb = (node: number): boolean =>
    ancestors(source, node).some((other) => roleNodes.has(other));
  const inner = source.bones.filter(
    (node) =>
      pairs[node] >= 0 &&
      (!isFree(node) || isInLimb(node)) &&
      source.nodes[node].parent >= 0 &&
      (hips === undefined || roleNodes.has(node)),
  );
  const isJoined = (node: number): boolean => {
    const [own, theirs] = [source.nodes[node].parent, target.nodes[pairs[node]].parent];
    return (
      theirs >= 0 &&
      (pairs[own] === theirs || pairs[jointOf(source, own)] === jointOf(target, theirs))
    );
  };
  const joined = inner.filter((node) => !isFree(node) && isJoined(node));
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
  const slid = source.stance?.restsInTake ? nodesOf(source.roles, SLIDING) : [];
  const isBuiltAlike = offsets.every(([a, b], i) => {
    const slack = slid.includes(joined[i]) ? MOST_SLIDE : 0.01;
    return a.multiplyScalar(size).distanceTo(b) <= 0.02 * b.length() + slack * longest;
  });
  // Guesses at a finger may differ, but travel is measured at the hips, so those have to agree.
  const keepsRoles = roleEntries(source.roles).every(([role, node]) => {
    const theirs = target.roles[role];
    return theirs === undefined || (role === 'hips' ? pairs[node] === theirs : pairs[node] >= 0);
  });
  const isSame =
    joined.length > 0 &&
    inner.every((node) => above.includes(node) || isJoined(node)) &&
    isBuiltAlike &&
    keepsRoles &&
    !isRolled(paired, joined);
  return { size, isSame };
}

/**
 * Whether the two rest in the same pose, and every bone that the clip moves hangs from the same
 * bone on both. Bones that rest alike show how one's axes lie in the other's.
 */
function restsAlike(paired: PairedRigs): boolean {
  const { clip, source, target, pairs } = paired;
  const above = hipsLineage(source);
  const moved = new Set(clip.tracks.filter(movesNode).map((track) => track.target));
  const inner = source.bones.filter(
    (node) => pairs[node] >= 0 && pairs[source.nodes[node].parent] >= 0 && !above.includes(node),
  );
  return (
    inner.length > 1 &&
    inner.every((node) =>
      target.nodes[pairs[node]].parent === pairs[source.nodes[node].parent]
        ? liesAlike(paired, node)
        : !moved.has(node),
    )
  );
}

/** A bone shorter than this, in metres, points wherever rounding left it. */
const SHORT = 1e-4;

/** Whether the way from a node's parent to it is the same in both worlds. */
function liesAlike({ source, pairs, from, to }: PairedRigs, node: number): boolean {
  const { parent } = source.nodes[node];
  const a = worldPosition(from, node).sub(worldPosition(from, parent));
  const b = worldPosition(to, pairs[node]).sub(worldPosition(to, pairs[parent]));
  return a.length() < SHORT || b.length() < SHORT || a.angleTo(b) < 3 * DEGREE;
}

/** Offsets along a bone say nothing of its roll. That shows where both rest in the same pose. */
function isRolled(paired: PairedRigs, nodes: number[]): boolean {
  const { pairs, from, to } = paired;
  const isTurned = (node: number): boolean =>
    worldRotation(from, node).angleTo(worldRotation(to, pairs[node])) > 5 * DEGREE;
  return nodes.every((node) => liesAlike(paired, node)) && nodes.some(isTurned);
}
