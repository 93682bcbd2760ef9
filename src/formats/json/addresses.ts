import { PropertyBinding } from 'three';
import type { Rig } from '../../rig/rig';
import { targetNames } from '../gltf/nodes';
import type { GltfJson } from '../gltf/schema';
import type { MeshSurface } from '../surface';

/** The track names that address each part of a model, once a three.js loader has built it. */
export interface Addresses {
  /** The prefix of `.position` and the like, or undefined if no track can address the node. */
  node(node: number): string | undefined;
  /** The full names of the tracks that set a morph: one for each mesh object that has it. */
  morph(morph: number): string[];
}

/** The names that three.js gives the objects of a glTF file. */
interface LoadedNames {
  /** Empty for a node that has no name, or whose name is ambiguous. */
  nodes: string[];
  /** For each mesh, its primitives' names; none if they depend on the order of loading. */
  primitives: string[][];
}

/**
 * GLTFLoader strips characters from names, and numbers repeats in the order in which it meets
 * them: scenes, then nodes depth first, skins' joints, and last of all meshes.
 */
function loadedNames(json: GltfJson): LoadedNames {
  const repeats = new Map<string, number>();
  const given = new Map<string, number>();
  const claim = (written: string): string => {
    const base = PropertyBinding.sanitizeNodeName(written);
    const repeat = (repeats.get(base) ?? -1) + 1;
    const name = repeat > 0 ? `${base}_${repeat}` : base;
    repeats.set(base, repeat);
    given.set(name, (given.get(name) ?? 0) + 1);
    return name;
  };

  const claimed = new Map<number, string>();
  const nameNode = (node: number): void => {
    const { name } = json.nodes[node];
    if (!claimed.has(node)) claimed.set(node, name ? claim(name) : '');
  };
  const visit = (node: number): void => {
    const { children = [], skin } = json.nodes[node];
    nameNode(node);
    for (const child of children) visit(child);
    if (skin !== undefined) for (const joint of json.skins[skin].joints) nameNode(joint);
  };
  for (const { name, nodes = [] } of json.scenes) {
    if (name) claim(name);
    for (const node of nodes) if (node in json.nodes && !claimed.has(node)) visit(node);
  }

  const bases = json.meshes.map(({ name }, i) =>
    PropertyBinding.sanitizeNodeName(name || `mesh_${i}`),
  );
  const meshNames = json.meshes.map((mesh, i) => mesh.primitives.map(() => claim(bases[i])));
  const isSure = (name: string): boolean => given.get(name) === 1;
  return {
    nodes: json.nodes
      .map((_, node) => claimed.get(node) ?? '')
      .map((name) => (isSure(name) ? name : '')),
    primitives: meshNames.map((names, mesh) => {
      const isAlone = bases.indexOf(bases[mesh]) === bases.lastIndexOf(bases[mesh]);
      const users = json.nodes.filter((node) => node.mesh === mesh).length;
      return isAlone && users === 1 && names.every(isSure) ? names : [];
    }),
  };
}

/**
 * Addresses for a model loaded by GLTFLoader. An unnamed node is addressed as a bone of a skinned
 * mesh, or as a child of a named node. `hosts` gives each mesh node's morphs.
 */
export function gltfAddresses(json: GltfJson, hosts: Map<number, number[]>): Addresses {
  const names = loadedNames(json);
  const inner = new Set(json.nodes.flatMap(({ children = [] }) => children));
  const tops =
    json.scenes[json.scene ?? 0]?.nodes ?? [...json.nodes.keys()].filter((n) => !inner.has(n));
  const joints = new Set(json.skins.flatMap((skin) => skin.joints));
  const primitiveCount = (node: number): number =>
    json.meshes[json.nodes[node].mesh ?? -1]?.primitives.length ?? 0;
  /** Whether the node's object is its mesh, or its mesh's group, rather than their parent. */
  const isMeshObject = (node: number): boolean => {
    const { mesh, camera, extensions } = json.nodes[node];
    return (
      mesh !== undefined &&
      !joints.has(node) &&
      !(camera !== undefined || extensions?.KHR_lights_punctual)
    );
  };

  function ownName(node: number): string | undefined {
    const { name, mesh = -1 } = json.nodes[node];
    const takesMeshName = !name && isMeshObject(node) && primitiveCount(node) === 1;
    return (takesMeshName ? names.primitives[mesh][0] : names.nodes[node]) || undefined;
  }

  function asBone(node: number): string | undefined {
    for (const [holder, { skin }] of json.nodes.entries()) {
      const bone = skin === undefined ? -1 : json.skins[skin].joints.indexOf(node);
      const mesh = bone < 0 ? undefined : meshObjects(holder, ownName(holder))[0];
      if (mesh && !mesh.includes('.')) return `${mesh}.bones[${bone}]`;
    }
    return undefined;
  }

  function asChild(node: number): string | undefined {
    const top = tops.indexOf(node);
    if (top >= 0) return `.children[${top}]`;
    const parent = json.nodes.findIndex(({ children }) => children?.includes(node));
    if (parent < 0 || !names.nodes[parent]) return undefined;
    const { mesh, camera, extensions, children = [] } = json.nodes[parent];
    const isBare = (mesh ?? camera ?? extensions?.KHR_lights_punctual) === undefined;
    return isBare ? `${names.nodes[parent]}.children[${children.indexOf(node)}]` : undefined;
  }

  /** The paths of the mesh objects that a node's primitives became. */
  function meshObjects(node: number, path: string | undefined): string[] {
    const count = primitiveCount(node);
    if (count === 1 && isMeshObject(node)) return path ? [path] : [];
    const named = names.primitives[json.nodes[node].mesh ?? -1] ?? [];
    if (named.length > 0) return named;
    const name = names.nodes[node];
    if (!name || (count > 1 && !isMeshObject(node))) return [];
    return Array.from({ length: count }, (_, i) => `${name}.children[${i}]`);
  }

  const nodePath = (node: number): string | undefined =>
    ownName(node) ?? asBone(node) ?? asChild(node);
  return {
    node: nodePath,
    morph: (morph) =>
      [...hosts].flatMap(([node, morphs]) => {
        const index = morphs.indexOf(morph);
        if (index < 0) return [];
        const { extras } = json.meshes[json.nodes[node].mesh ?? -1];
        const known = targetNames.safeParse(extras).data?.targetNames ?? [];
        const key = morphKey(known.length === morphs.length ? known : [], index);
        return meshObjects(node, nodePath(node)).map(
          (mesh) => `${mesh}.morphTargetInfluences[${key}]`,
        );
      }),
  };
}

/** A target's name if three.js will find it by that, or else its index. */
function morphKey(names: string[], index: number): string {
  const name = names[index] ?? '';
  return /^[^[\]\n]+$/.test(name) && names.lastIndexOf(name) === index ? name : String(index);
}

/** Addresses for a model loaded by FBXLoader, which strips names too but never numbers repeats. */
export function fbxAddresses(rig: Rig, { meshes }: MeshSurface): Addresses {
  const names = rig.nodes.map(({ name }) => PropertyBinding.sanitizeNodeName(name));
  const first = new Map(rig.order.toReversed().map((node) => [names[node], node]));
  const nodePath = (node: number): string | undefined =>
    names[node] && first.get(names[node]) === node ? names[node] : undefined;
  return {
    node: nodePath,
    morph: (morph) =>
      meshes.flatMap(({ node, morphs }) => {
        const index = [...new Set(morphs.map((target) => target.morph))].indexOf(morph);
        const mesh = nodePath(node);
        return mesh && index >= 0 ? [`${mesh}.morphTargetInfluences[${index}]`] : [];
      }),
  };
}

/**
 * Records on a rig the track addresses of the bones and morphs that are not addressed by name, so
 * that a clip made for the model in three.js binds here too.
 */
export function noteAddresses(rig: Rig, addresses: Addresses): void {
  for (const bone of rig.bones) {
    const node = rig.nodes[bone];
    const address = addresses.node(bone);
    if (address && address !== node.name) node.address = address;
  }
  for (const [index, morph] of rig.morphs.entries()) {
    const indexed = addresses.morph(index).filter((name) => /\[\d+\]$/.test(name));
    // A node's primitives share its morphs, so our reader identifies them by the node.
    if (indexed.length > 0)
      morph.addresses = indexed.map((name) => name.replace(/\.children\[\d+\]/, ''));
  }
}
