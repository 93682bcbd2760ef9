import { Vector3 } from 'three';
import { type Warning, warning } from '../base/problem';
import { listNames, text } from '../base/text';
import { findBone } from '../rig/mask';
import type { Vec3 } from '../rig/math';
import { childLists, isWithin, type Rig } from '../rig/rig';
import type { Collider, SpringJoint } from '../rig/vrm/types';
import { createWorld, parentEntry, type World, worldMatrix, worldPosition } from '../rig/world';
import { bodyColliders } from './body-colliders';
import type { SpringChain } from './character';

/** One bone that swings. Lengths are metres, except for `tail`. */
export interface Strand extends Omit<SpringJoint, 'child'> {
  /** Where it ends, in its node's space. */
  tail: Vec3;
  /** Indices into the colliders that come with it. */
  colliders: readonly number[];
  /** The node whose own motion adds no inertia, or -1. */
  center: number;
}

/** How far VRM 0.x extends the last bone of a chain. */
const LEAF_UNITS = 0.07;
const SHORTEST_METRES = 1e-5;
const HIT_RADIUS_METRES = 0.015;

/** A VRM's springs and the user's chains, in one form. Bones that are `taken` are left alone. */
export function gatherSprings(
  rig: Rig,
  chains: readonly SpringChain[],
  taken: Iterable<number>,
): { strands: Strand[]; colliders: Collider[]; warnings: Warning[] } {
  if (!rig.vrm && chains.length === 0) return { strands: [], colliders: [], warnings: [] };
  const rest = createWorld(rig);
  const warnings: Warning[] = [];
  const strands = ownStrands(rig, rest, warnings);
  const colliders = (rig.vrm?.colliders ?? []).map((collider) =>
    'radius' in collider
      ? { ...collider, radius: collider.radius * rig.space.metresPerUnit }
      : collider,
  );

  const used = new Set([...taken, ...strands.map(({ node }) => node)]);
  const tops = chains.map((chain) => ({ chain, top: findBone(rig, chain.bone) }));
  const colliding: Strand[] = [];
  // The deepest chain has its bones first, so that part of a chain can have settings of its own.
  const depth = (top = -1): number => rig.order.indexOf(top);
  for (const { chain, top } of tops.toSorted((a, b) => depth(b.top) - depth(a.top))) {
    const made = top === undefined ? [] : chainStrands(rig, rest, top, chain, used);
    if (made.length === 0) warnings.push(unusedChain(chain, top !== undefined));
    for (const { node } of made) used.add(node);
    strands.push(...made);
    if (chain.collide) colliding.push(...made);
  }
  const onBody = colliding.length > 0 ? bodyColliders(rig, rest, colliding) : [];
  const indices = onBody.map((collider) => colliders.push(collider) - 1);
  for (const strand of colliding) strand.colliders = indices;
  return { strands, colliders, warnings };
}

function unusedChain({ bone }: SpringChain, isFound: boolean): Warning {
  return isFound
    ? warning('spring-unused', text`"${bone}" has no length, or has physics already.`)
    : warning('spring-unmatched', text`The springy chain "${bone}" matches no bone.`);
}

function ownStrands(rig: Rig, rest: World, warnings: Warning[]): Strand[] {
  const size = rig.space.metresPerUnit;
  const strands = new Map<number, Strand>();
  const skipped: string[] = [];
  for (const { joints, colliders, center } of rig.vrm?.springs ?? []) {
    for (const { child, ...joint } of joints) {
      const { node, hitRadius, stiffness, gravityPower, gravityDir, dragForce } = joint;
      const tail =
        child < 0
          ? new Vector3(...rig.nodes[node].position).setLength(LEAF_UNITS)
          : intoNode(rest, node, worldPosition(rest, child));
      const numbers = [hitRadius, stiffness, gravityPower, dragForce, ...gravityDir];
      if (!hasLength(rest, node, tail) || !numbers.every(Number.isFinite)) {
        skipped.push(rig.nodes[node].name);
        continue;
      }
      strands.set(node, {
        ...joint,
        hitRadius: hitRadius * size,
        stiffness: stiffness * size,
        gravityPower: gravityPower * size,
        tail: tail.toArray(),
        colliders,
        center,
      });
    }
  }
  if (skipped.length > 0) {
    const what = text`Spring bones with no length or an impossible setting were skipped: ${listNames(skipped)}.`;
    warnings.push(warning('bad-spring', what));
  }
  return [...strands.values()];
}

/** Each bone points at the middle of its children. The last goes on as far again. */
function chainStrands(
  rig: Rig,
  rest: World,
  top: number,
  { stiffness, drag, gravity }: SpringChain,
  used: ReadonlySet<number>,
): Strand[] {
  const children = childLists(rig.nodes);
  const bones = new Set(rig.bones.filter((node) => isWithin(rig, node, top)));
  return [...bones].flatMap((node): Strand[] => {
    const next = children[node].filter((child) => bones.has(child));
    const end = new Vector3();
    for (const child of next) end.addScaledVector(worldPosition(rest, child), 1 / next.length);
    if (next.length === 0) {
      end.lerpVectors(worldPosition(rest, parentEntry(rig, node)), worldPosition(rest, node), 2);
    }
    const tail = intoNode(rest, node, end);
    if (used.has(node) || !hasLength(rest, node, tail)) return [];
    return [
      {
        node,
        tail: tail.toArray(),
        // A leaf's tail is a guess, which should not push the chain about.
        hitRadius: next.length > 0 ? HIT_RADIUS_METRES : 0,
        stiffness,
        dragForce: drag,
        gravityPower: gravity,
        gravityDir: [0, -1, 0],
        colliders: [],
        center: -1,
      },
    ];
  });
}

function intoNode(rest: World, node: number, point: Vector3): Vector3 {
  return point.applyMatrix4(worldMatrix(rest, node).invert());
}

function hasLength(rest: World, node: number, tail: Vector3): boolean {
  const end = tail.clone().applyMatrix4(worldMatrix(rest, node));
  return end.distanceTo(worldPosition(rest, node)) > SHORTEST_METRES;
}
