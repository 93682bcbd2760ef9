import { Matrix4 } from 'three';
import type { Rig, RigNode } from '../../rig/rig';
import { isSameRotation } from '../../rig/transform';
import { createWorld, worldMatrix } from '../../rig/world';
import { restInBindPose } from '../scene/bind-pose';
import { readAccessor } from './accessors';
import type { Gltf } from './schema';

/**
 * Candidate bind poses of the largest skin that differ from the file's rest pose. There may be two,
 * as exporters differ on whether its matrices are in the scene's space or the mesh's.
 */
export function readBindPoses(gltf: Gltf, rig: Rig): RigNode[][] {
  const { skins, nodes } = gltf.json;
  const [skin] = skins.toSorted((a, b) => b.joints.length - a.joints.length);
  if (skin?.inverseBindMatrices === undefined) return [];
  const numbers = readAccessor(gltf, skin.inverseBindMatrices);
  if (numbers.length < 16 * skin.joints.length) return [];
  const mesh = nodes.findIndex((node) => skins[node.skin ?? -1] === skin);
  const spaces = [new Matrix4(), ...(mesh < 0 ? [] : [worldMatrix(createWorld(rig), mesh)])];
  return spaces
    .map((space) => {
      const bindOf = (joint: number): Matrix4 =>
        new Matrix4()
          .fromArray(numbers, 16 * joint)
          .invert()
          .premultiply(space);
      return restInBindPose(rig, new Map(skin.joints.map((node, i) => [node, bindOf(i)]))).nodes;
    })
    .filter((bound) => bound.some((n, i) => !isSameRotation(n.rotation, rig.nodes[i].rotation)));
}
