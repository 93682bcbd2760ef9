import { Matrix4 } from 'three';
import { z } from 'zod';
import { checkLimit } from '../../base/limits';
import { InputError } from '../../base/problem';
import { text } from '../../base/text';
import { normalizeQuat, type Quat } from '../../rig/math';
import { ancestors, createNode, isWithin, type Morph, type Rig, type RigNode } from '../../rig/rig';
import { toTransform } from '../../rig/transform';
import { at, type GltfJson, type GltfNode } from './schema';

export function readNodes(json: GltfJson): RigNode[] {
  const nodes = json.nodes.map((node) => createNode(node.name ?? '', -1, restOf(node)));
  for (const [parent, { children = [], skin }] of json.nodes.entries()) {
    if (skin !== undefined) at(json.skins, skin, 'skins');
    for (const index of children) {
      const child = at(nodes, index, 'nodes');
      if (child.parent >= 0 && child.parent !== parent) {
        throw new InputError('damaged', text`Node ${index} ("${child.name}") has two parents.`);
      }
      child.parent = parent;
    }
  }
  return nodes;
}

function restOf(node: GltfNode): Partial<RigNode> {
  if (node.matrix) {
    const transform = toTransform(new Matrix4().fromArray(node.matrix));
    return { ...transform, rotation: unit(transform.rotation) };
  }
  const { translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] } = node;
  return { position: translation, rotation: unit(rotation), scale };
}

function unit(rotation: Quat): Quat {
  const copy: Quat = [...rotation];
  normalizeQuat(copy, 0);
  return copy;
}

/**
 * The nodes that count as bones, in the file's order: skin joints and humanoid bones. If there is
 * no skin, a humanoid adds the nodes under its hips that are animated or link its bones, and any
 * other rig adds every node but static mesh and camera leaves. `controls` are never bones.
 */
export function findBones(json: GltfJson, rig: Rig, controls: ReadonlySet<number>): number[] {
  const known = new Set([
    ...json.skins.flatMap((skin) => skin.joints),
    ...Object.values(rig.roles),
  ]);
  for (const node of known) at(json.nodes, node, 'nodes');
  const animated = new Set(
    json.animations.flatMap(({ channels }) =>
      channels.flatMap(({ target }) => (target.path === 'weights' ? [] : [target.node])),
    ),
  );
  const { hips } = rig.roles;
  const links = new Set(Object.values(rig.roles).flatMap((node) => ancestors(rig, node)));
  const isSkeleton = ({ mesh, camera, children = [] }: GltfNode, node: number): boolean => {
    if (json.skins.length > 0 || controls.has(node)) return false;
    if (hips !== undefined) {
      return isWithin(rig, node, hips) && (links.has(node) || animated.has(node));
    }
    return animated.has(node) || children.length > 0 || (mesh ?? camera) === undefined;
  };
  const bones = json.nodes.flatMap((node, i) => (known.has(i) || isSkeleton(node, i) ? [i] : []));
  checkLimit('bones', bones.length);
  return bones;
}

export const targetNames = z.object({ targetNames: z.array(z.string()) });

/** One morph for each target of each mesh node. An unnamed target is named by its index. */
export function readMorphTargets(json: GltfJson): Morph[] {
  let count = 0;
  return json.nodes.flatMap(({ mesh: meshIndex, weights }, node) => {
    if (meshIndex === undefined) return [];
    const mesh = at(json.meshes, meshIndex, 'meshes');
    const length = mesh.primitives.reduce((most, p) => Math.max(most, p.targets?.length ?? 0), 0);
    count += length;
    checkLimit('morphs', count);
    // UniVRM 0.x puts the names on the primitives.
    const names = [mesh, ...mesh.primitives]
      .map(({ extras }) => targetNames.safeParse(extras).data?.targetNames)
      .find(Boolean);
    return Array.from({ length }, (_, index): Morph => {
      const rest = (weights ?? mesh.weights)?.[index];
      return {
        name: names?.[index] || String(index),
        target: { node, index },
        ...(rest ? { rest } : {}),
      };
    });
  });
}

/** For each mesh node, the rig's morph for each of its targets. */
export function morphsByNode(morphs: readonly Morph[]): Map<number, number[]> {
  const byNode = new Map<number, number[]>();
  for (const [morph, { target }] of morphs.entries()) {
    if (!target) continue;
    const ofNode = byNode.get(target.node) ?? [];
    ofNode[target.index] = morph;
    byNode.set(target.node, ofNode);
  }
  return byNode;
}

/** The `extras` key that marks an invisible mesh which exists only so that morphs can be keyed. */
export const MORPH_CARRIER = 'morphCarrier';

const carrier = z.object({ [MORPH_CARRIER]: z.literal(true) });

export function isMorphCarrier({ extras }: GltfJson['meshes'][number]): boolean {
  return carrier.safeParse(extras).success;
}

export function hasVisibleMesh({ nodes, meshes }: GltfJson): boolean {
  return nodes.some(({ mesh }) => mesh !== undefined && !isMorphCarrier(meshes[mesh]));
}
