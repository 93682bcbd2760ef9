import { Box3, Vector3 } from 'three';
import { withFollowersAttached } from '../../rig/followers';
import { ancestors, childLists, type Rig } from '../../rig/rig';
import { type Role, roleEntries } from '../../rig/roles';
import { type SkinnedMesh, skinVertices } from '../../rig/skinned-mesh';
import { createWorld, worldPosition } from '../../rig/world';
import { boneVector } from '../humanoid/body';
import { stanceOf } from '../humanoid/stance';
import { isArm } from './part';

/** What the vertices on a node are. */
export interface Carried {
  /** The part of the body that it is on. */
  role: Role;
  /** Set if it hangs from that part on a chain of its own, as hair, a skirt or a sleeve does. */
  isLoose: boolean;
}

/** A bone this many leg lengths from a joint that it copies stands in for that joint. */
const STAND_IN_REACH = 0.05;

/** For each vertex, what has the most weight on it. */
export function carriedByVertex(rig: Rig, mesh: SkinnedMesh): (Carried | undefined)[] {
  const { joints, weights, binds } = mesh;
  const byNode = carriedByNode(rig, mesh);
  const byBind = binds.map(({ node }) => byNode[node]);
  return Array.from({ length: weights.length / 4 }, (_, vertex) => {
    let [heaviest, most]: [Carried | undefined, number] = [undefined, 0];
    for (let i = 4 * vertex; i < 4 * vertex + 4; i++) {
      let sum = 0;
      for (let k = 4 * vertex; k < 4 * vertex + 4; k++) {
        if (byBind[joints[k]] === byBind[joints[i]]) sum += weights[k];
      }
      if (sum <= most) continue;
      heaviest = byBind[joints[i]];
      most = sum;
    }
    return heaviest;
  });
}

/** Nodes that carry the same thing share one object. */
export function carriedByNode(original: Rig, mesh: SkinnedMesh): (Carried | undefined)[] {
  const rig = withFollowersAttached(original);
  const entries = roleEntries(rig.roles);
  const carried = new Array<Carried | undefined>(rig.nodes.length);
  for (const [role, node] of entries) carried[node] = { role, isLoose: false };
  for (const [role, node] of entries) {
    if (/Eye$|^jaw$/.test(role)) carried[node] = carried[rig.roles.head ?? -1];
  }
  for (const [node, source] of standIns(rig)) carried[node] ??= carried[source];
  const links = new Set(
    rig.order.flatMap((node) => (carried[node] ? [node, ...ancestors(rig, node)] : [])),
  );
  const loose = new Map(entries.map(([role]) => [role, { role, isLoose: true }]));
  const swings = swingingNodes(rig);
  const startsChain = chainStarts(rig, mesh);
  const isHeld = heldNodes(rig, mesh);
  for (const node of rig.order) {
    const above = carried[rig.nodes[node].parent];
    if (carried[node] || !above) continue;
    // Chains on a hand or a foot are digits that have no role.
    const isDigit = /(Hand|Foot|Toes|Proximal|Intermediate|Distal)$/.test(above.role);
    const hangs = swings.has(node) || (isDigit ? isHeld(node, above.role) : startsChain(node));
    carried[node] = hangs && !links.has(node) ? loose.get(above.role) : above;
  }
  // Some rigs skin the pelvis to a bone above the hips.
  for (const node of ancestors(rig, rig.roles.hips ?? 0)) {
    carried[node] ??= carried[rig.roles.hips ?? -1];
  }
  return carried;
}

/** Bones that lie on another and copy its rotation, as MMD's D bones do, each with that other. */
function standIns(rig: Rig): [node: number, source: number][] {
  const copies = [
    ...(rig.mmd?.bones ?? []).flatMap(({ append }, node) =>
      append?.rotation ? [{ node, source: append.source, weight: append.ratio }] : [],
    ),
    ...(rig.vrm?.constraints ?? []).filter(({ kind }) => kind === 'rotation'),
  ];
  const rest = createWorld(rig);
  const reach = STAND_IN_REACH * stanceOf(rig).legMetres;
  return copies
    .filter(({ node, source, weight }) => {
      const apart = worldPosition(rest, node).distanceTo(worldPosition(rest, source));
      return weight > 0.5 && apart < reach;
    })
    .map(({ node, source }) => [node, source]);
}

function swingingNodes({ mmd, vrm }: Rig): Set<number> {
  return new Set([
    ...(mmd?.bodies ?? []).flatMap(({ node, mode }) => (mode === 'follow' ? [] : [node])),
    ...(vrm?.springs ?? []).flatMap(({ joints }) => joints.map(({ node }) => node)),
  ]);
}

/** Whether a node and a bone beneath it both move vertices. */
function chainStarts(rig: Rig, { joints, weights, binds }: SkinnedMesh): (node: number) => boolean {
  const isSkinned = new Uint8Array(rig.nodes.length + 1);
  for (let i = 0; i < weights.length; i++) if (weights[i] > 0) isSkinned[binds[joints[i]].node] = 1;
  const bones = new Set(rig.bones);
  const children = childLists(rig.nodes);
  return (node) =>
    isSkinned[node] === 1 && children[node].some((child) => bones.has(child) && isSkinned[child]);
}

/** Whether a node on a hand carries a sword, a shield or the like: what reaches past the forearm's length. */
function heldNodes(rig: Rig, mesh: SkinnedMesh): (node: number, on: Role) => boolean {
  const rest = createWorld(rig);
  const points = skinVertices(mesh, rest);
  const boxes = new Map<number, Box3>();
  const point = new Vector3();
  for (let i = 0; i < mesh.weights.length; i++) {
    if (mesh.weights[i] < 0.5) continue;
    const { node } = mesh.binds[mesh.joints[i]];
    if (!boxes.has(node)) boxes.set(node, new Box3());
    boxes.get(node)?.expandByPoint(point.fromArray(points, 3 * (i >> 2)));
  }
  const forearm = boneVector(rig, rest, 'leftLowerArm').length();
  return (node, on) => isArm(on) && (boxes.get(node)?.getSize(point).length() ?? 0) > 1.2 * forearm;
}
