import { checkLimit } from '../../base/limits';
import { createNode, createRig, type Morph, type Rig, type RigNode } from '../../rig/rig';
import type { Role, Roles } from '../../rig/roles';
import { createExpression } from '../../rig/vrm/expressions';

/** A parsed track name: `Rig/Body.morphTargetInfluences[smile]`, `.bones[Hips].position`. */
export interface TrackPath {
  node: string;
  property: string;
  index?: string;
}

const BONE = /^([^[]*\.bones\[(.+)\])\.(\w+)(?:\[(\w+)\])?$/s;
const PLAIN = /^([^[]*?)(\.children\[\d+\])?\.(\w+)(?:\[(.+)\])?$/s;

/** Unlike three.js, this keeps what comes before a colon, as in `mixamorig:Hips`. */
export function parseTrackName(name: string): TrackPath | undefined {
  const bone = BONE.exec(name);
  if (bone) {
    const [, path, nameOrIndex, property, index] = bone;
    // A bone index is relative to its mesh, so the whole path is kept as the name.
    return { node: /^\d+$/.test(nameOrIndex) ? path : nameOrIndex, property, index };
  }
  const plain = PLAIN.exec(name);
  if (!plain) return undefined;
  const [, path, child = '', property, index] = plain;
  const node = path.slice(path.lastIndexOf('/') + 1);
  // A child of a mesh's node is one of its primitives, which all share the node's morphs.
  return { node: property === 'morphTargetInfluences' ? node : node + child, property, index };
}

/** Collects the names that a file's tracks mention, and numbers them for a rig. */
export class Targets {
  private readonly nodes: RigNode[] = [];
  private readonly bones = new Set<number>();
  private readonly roles: Roles = {};
  private readonly morphs: Morph[] = [];
  private readonly numbers = new Map<string, number>();

  bone(name: string, role?: Role): number {
    const node = this.node(name);
    if (role) this.roles[role] = node;
    checkLimit('bones', this.bones.add(node).size);
    return node;
  }

  expression(name: string): number {
    return this.number(`expression ${name}`, this.morphs, createExpression(name));
  }

  /** A named morph is shared by all meshes. One given by index belongs to its own mesh. */
  morph(mesh: string, nameOrIndex: string): number {
    if (!/^\d+$/.test(nameOrIndex)) {
      return this.number(`morph ${nameOrIndex}`, this.morphs, { name: nameOrIndex });
    }
    const target = { node: this.node(mesh), index: Number(nameOrIndex) };
    return this.number(`target ${nameOrIndex} ${mesh}`, this.morphs, { name: nameOrIndex, target });
  }

  toRig(): Rig {
    const bones = [...this.bones].sort((a, b) => a - b);
    return createRig(this.nodes, { kind: 'names', bones, morphs: this.morphs, roles: this.roles });
  }

  private node(name: string): number {
    return this.number(`node ${name}`, this.nodes, createNode(name, -1));
  }

  private number<T>(key: string, list: T[], item: T): number {
    const number = this.numbers.get(key) ?? list.push(item) - 1;
    this.numbers.set(key, number);
    return number;
  }
}
