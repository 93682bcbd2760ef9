import type { Warning } from '../base/problem';
import type { Joint, RigidBody } from '../rig/mmd/types';
import { ancestors, type Rig } from '../rig/rig';
import type { Collider } from '../rig/vrm/types';
import { gatherSprings, type Strand } from './chains';
import type { SpringChain } from './character';
import type { SimulatedBones } from './frame';

/** All that is simulated on one character: the model's own physics, and the user's chains. */
export interface Inventory {
  rig: Rig;
  bodies: readonly RigidBody[];
  joints: readonly Joint[];
  strands: Strand[];
  colliders: Collider[];
  bones: SimulatedBones;
  warnings: Warning[];
}

/** Needs neither ammo.js nor three-vrm. */
export function takeInventory(rig: Rig, chains: readonly SpringChain[]): Inventory {
  const { bodies = [], joints = [] } = rig.mmd ?? {};
  const drivers = boneDrivers(bodies);
  const { strands, colliders, warnings } = gatherSprings(rig, chains, drivers.keys());
  const simulated = new Set([...drivers.keys(), ...strands.map(({ node }) => node)]);
  const nodes = Int32Array.from(rig.order.filter((node) => simulated.has(node)));
  const moves = Uint8Array.from(nodes, (node) =>
    Number(bodies[drivers.get(node) ?? -1]?.mode === 'drive'),
  );
  return { rig, bodies, joints, strands, colliders, bones: { nodes, moves }, warnings };
}

/** The index of the body that moves each bone. Of several, the last wins, as in MMD. */
export function boneDrivers(bodies: readonly RigidBody[]): Map<number, number> {
  return new Map(
    bodies.flatMap(({ mode, node }, i) => (mode !== 'follow' && node >= 0 ? [[node, i]] : [])),
  );
}

/**
 * The nearest of a node and those above it that physics never moves, as an entry of a `World`.
 * It is what the node is carried along with at a cut.
 */
export function anchorOf({ rig, bones }: Inventory, node: number): number {
  const line = node < 0 ? [] : [node, ...ancestors(rig, node)];
  return line[line.findLastIndex((each) => bones.nodes.includes(each)) + 1] ?? rig.nodes.length;
}

/** `nodes` and all that hang from them, parents first. */
export function withDescendants(rig: Rig, nodes: Iterable<number>): number[] {
  const inside = new Set(nodes);
  for (const node of rig.order) if (inside.has(rig.nodes[node].parent)) inside.add(node);
  return rig.order.filter((node) => inside.has(node));
}
