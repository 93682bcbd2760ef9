import { checkLimit } from '../base/limits';
import { InputError } from '../base/problem';
import { text } from '../base/text';
import type { BodyShape } from './body-shape';
import type { Quat, Vec3 } from './math';
import type { MmdRig } from './mmd/types';
import { type Role, type Roles, roleEntries } from './roles';
import type { VrmRig } from './vrm/types';

/**
 * A skeleton and a face, as plain data. Nodes are addressed by index, because real files have
 * missing, repeated and mangled names.
 */
export interface Rig {
  /**
   * `skeleton` has a hierarchy and a rest pose. The others are bare lists of the names that a
   * motion keys: `names` with whole local transforms (AnimationClip JSON), and `mmdNames` with
   * offsets from an MMD model's rest (VMD, VPD).
   */
  kind: 'skeleton' | 'names' | 'mmdNames';
  /** Every transform in the file, bone or not, in the file's order. */
  nodes: RigNode[];
  /** All node indices, parents first. */
  order: number[];
  /** The nodes that users see as bones. `bones[0]` is bone number 1. */
  bones: number[];
  morphs: Morph[];
  /** Takes the file's space to world space. It acts as the parent of every node that has none. */
  space: Space;
  /** Empty unless the rig is a humanoid, or part of one. */
  roles: Roles;
  /** How the humanoid stands, measured once with the help of the file's motion. */
  stance?: Stance;
  /** On every humanoid skeleton: fitted to its mesh, or a standard body if it has none. */
  shape?: BodyShape;
  /** Bones that do not hang from their part of the body, and are moved with it. Anchors come first. */
  followers?: Follower[];
  mmd?: MmdRig;
  vrm?: VrmRig;
}

/** A node at rest, in its parent's space and the file's own units. */
export interface RigNode {
  /** Exactly as the file has it; may be empty or repeated. */
  name: string;
  /** A node index, or -1. May be later in the list than its child. */
  parent: number;
  position: Vec3;
  rotation: Quat;
  scale: Vec3;
  /** The first half of a character at which a VMD cut the name. It tells similar names apart. */
  strayByte?: number;
  /** The path by which a three.js track reaches it, if not by its name: `Body.bones[3]`. */
  address?: string;
  /** In an FBX export of ours: the node of the character that it stands for. */
  origin?: number;
}

export interface Follower {
  node: number;
  /** The node of the part that it belongs to. */
  anchor: number;
}

/** Takes a file's space to world space: metres, Y up and right-handed, with humanoids facing +Z. */
export interface Space {
  metresPerUnit: number;
  rotation: Quat;
}

/** A humanoid in a true T-pose, whatever its rest pose is. All of it is in world space. */
export interface Stance {
  /** The world rotation of each role's node. */
  rotations: Partial<Record<Role, Quat>>;
  /** Thigh plus shin. */
  legMetres: number;
  /** Midway between the hip joints, with the legs straight and the soles on the floor. */
  pelvis: Vec3;
  /** Set if the file rests in a frame of its motion, and has lost the rest that it was rigged in. */
  restsInTake?: boolean;
  /** Set if nothing but the motion showed what that rest was. */
  isEstimated?: boolean;
}

export type FaceGroup = 'mouth' | 'eyes' | 'brows';

/** One animated weight: a morph target of one mesh, a VRM expression or an MMD morph. */
export interface Morph {
  /** Repeats where several meshes have a target of one name. */
  name: string;
  /** The weight at rest, if not 0. */
  rest?: number;
  /** The part of the face, where the file says. */
  group?: FaceGroup;
  /** The glTF morph target that this is: a mesh node, and an index among its targets. */
  target?: { node: number; index: number };
  /** Other morphs that it drives, as a VRM expression or an MMD group does. They do not nest. */
  members?: { morph: number; weight: number }[];
  /** An MMD flip morph: its weight picks one of `members`, like a dial, in place of scaling all. */
  flip?: boolean;
  /** The three.js tracks that set it, where they go by its index: `Face.morphTargetInfluences[3]`. */
  addresses?: string[];
  /** As on `RigNode`. */
  strayByte?: number;
  origin?: number;
  /** Present on VRM expressions, whose names are those of VRM 1.0. */
  expression?: Expression;
}

export type ExpressionOverride = 'none' | 'block' | 'blend';

export interface Expression {
  isBinary: boolean;
  overrideBlink: ExpressionOverride;
  overrideLookAt: ExpressionOverride;
  overrideMouth: ExpressionOverride;
  /** Whether it also changes colours or texture offsets, which are not among its `members`. */
  changesMaterials?: boolean;
}

/** A node with no rotation or scale unless given. */
export function createNode(name: string, parent: number, rest: Partial<RigNode> = {}): RigNode {
  return { name, parent, position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1], ...rest };
}

/** A rig whose file is in world space, all of whose nodes are bones, unless `parts` says otherwise. */
export function createRig(
  nodes: RigNode[],
  parts: Partial<Omit<Rig, 'nodes' | 'order'>> = {},
): Rig {
  checkLimit('nodes', nodes.length);
  return {
    kind: 'skeleton',
    nodes,
    order: parentsFirst(nodes),
    bones: nodes.map((_, node) => node),
    morphs: [],
    space: { metresPerUnit: 1, rotation: [0, 0, 0, 1] },
    roles: {},
    ...parts,
  };
}

function parentsFirst(nodes: RigNode[]): number[] {
  const children = childLists(nodes);
  const order: number[] = [];
  const pending = nodes.flatMap(({ parent }, node) => (parent < 0 ? [node] : [])).reverse();
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    order.push(node);
    for (const child of children[node].toReversed()) pending.push(child);
  }
  if (order.length < nodes.length) {
    const reached = new Set(order);
    const { name } = nodes[nodes.findIndex((_, node) => !reached.has(node))];
    throw new InputError('bone-cycle', text`The parents of bone "${name}" never reach a root.`);
  }
  return order;
}

/** The children of each node. */
export function childLists(nodes: readonly RigNode[]): number[][] {
  const children = nodes.map((): number[] => []);
  for (const [node, { parent }] of nodes.entries()) children[parent]?.push(node);
  return children;
}

/** The nodes above `node`, nearest first. */
export function ancestors(rig: Rig, node: number): number[] {
  const found: number[] = [];
  for (let at = rig.nodes[node].parent; at >= 0; at = rig.nodes[at].parent) found.push(at);
  return found;
}

/** Whether `node` is `top` or hangs from it. */
export function isWithin(rig: Rig, node: number, top: number): boolean {
  let at = node;
  while (at >= 0 && at !== top) at = rig.nodes[at].parent;
  return at >= 0;
}

/** A bone as users see it. */
export interface BoneInfo {
  node: number;
  /** From 1, in the file's order. */
  number: number;
  name: string;
  /** The number of the nearest bone above, or 0. */
  parent: number;
  role: Role | null;
}

export function listBones(rig: Rig): BoneInfo[] {
  const numbers = new Map(rig.bones.map((node, i) => [node, i + 1]));
  const roles = new Map(roleEntries(rig.roles).map(([role, node]) => [node, role]));
  return rig.bones.map((node, i) => ({
    node,
    number: i + 1,
    name: rig.nodes[node].name,
    parent: numbers.get(ancestors(rig, node).find((above) => numbers.has(above)) ?? -1) ?? 0,
    role: roles.get(node) ?? null,
  }));
}

/** Those of `nodes` that hang from none of the others. */
export function topmost(rig: Rig, nodes: Iterable<number>): number[] {
  const all = new Set(nodes);
  return [...all].filter((node) => !ancestors(rig, node).some((above) => all.has(above)));
}

/** `nodes` and all above them, parents first: what `updateWorld` needs to place them. */
export function chainsTo(rig: Rig, nodes: Iterable<number>): number[] {
  const needed = new Set<number>();
  for (const node of nodes) {
    for (let at = node; at >= 0 && !needed.has(at); at = rig.nodes[at].parent) needed.add(at);
  }
  return rig.order.filter((node) => needed.has(node));
}
