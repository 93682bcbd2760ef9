import type { Vector3 } from 'three';
import { childLists, type Rig } from '../../rig/rig';
import { type World, worldPosition } from '../../rig/world';
import type { NamedRig } from './fingers';
import { readBoneNames } from './names';

/** A skeleton in one pose, with the longest chain below each node. */
export interface BoneTree extends NamedRig {
  at: Vector3[];
  /** The bones next below each node, the one with the longest chain first. */
  children: number[][];
  /** The length of that chain, in metres. */
  reach: number[];
}

/** Two chains of about one length that leave one node, with the three main joints of each. */
export interface LimbPair {
  fork: number;
  limbs: LimbChain[];
  start: Vector3;
  span: Vector3;
  length: number;
}

export interface LimbChain {
  before?: number;
  joints: [number, number, number];
  after?: number;
}

/** A volume bone may reach further than the joint beside it, so a bone counts less if childless or unused. */
const VOLUME_DISCOUNT = 0.6;
/** At most this many bones of a chain, or children of one bone, are examined. */
export const MOST_JOINTS = 12;

/** `carrying` are the nodes that the mesh or the clips show to matter, and those above them. */
export function measureShape(rig: Rig, world: World, carrying: ReadonlySet<number>): BoneTree {
  const at = rig.nodes.map((_, node) => worldPosition(world, node));
  const bones = new Set(rig.bones);
  const nodes = childLists(rig.nodes);
  const below = rig.nodes.map((): number[] => []);
  for (const node of rig.order.toReversed()) {
    below[node] = nodes[node].flatMap((child) => (bones.has(child) ? [child] : below[child]));
  }
  // An end site is no bone, but it shows where a foot points.
  const children = below.map((own, node) => (own.length > 0 ? own : nodes[node].slice(0, 1)));
  const reach = rig.nodes.map(() => 0);
  for (const node of rig.order.toReversed()) {
    const via = (child: number): number => at[node].distanceTo(at[child]) + reach[child];
    const score = (child: number): number =>
      via(child) *
      (children[child].length > 0 ? 1 : VOLUME_DISCOUNT) *
      (carrying.has(child) ? 1 : VOLUME_DISCOUNT);
    children[node].sort((a, b) => score(b) - score(a));
    if (children[node].length > 0) reach[node] = via(children[node][0]);
  }
  const read = readBoneNames(rig.bones.map((node) => rig.nodes[node].name));
  const names = new Map(read.flatMap((name, i) => (name ? [[rig.bones[i], name] as const] : [])));
  return { rig, world, bones, names, at, children, reach };
}

export function chainFrom({ children }: BoneTree, top: number): number[] {
  const chain = [top];
  for (let node = children[top][0]; node !== undefined; node = children[node][0]) chain.push(node);
  return chain.slice(0, MOST_JOINTS);
}
