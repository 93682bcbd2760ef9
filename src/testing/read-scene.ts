import { Matrix4, Vector3 } from 'three';
import type { Asset, ReadContext } from '../formats/asset';
import type { MeshSurface } from '../formats/surface';
import { sampleClip } from '../rig/clip';
import { resolveMorphs } from '../rig/morphs';
import { createPose, type Pose } from '../rig/pose';
import { createWorld, worldMatrix, worldPosition } from '../rig/world';
import { nodeNamed } from './build';

/** Helpers to inspect a scene that a reader produced. With no time, they use the rest pose. */

export const NO_FILES: ReadContext = { resolve: async () => undefined };

export function poseAt({ rig, clips }: Asset, time?: number, clip = 0): Pose {
  const pose = createPose(rig);
  if (time !== undefined) sampleClip(pose, clips[clip], time);
  return pose;
}

/** In metres, Y up. */
export function placeOf(asset: Asset, name: string, time?: number, clip = 0): number[] {
  const world = createWorld(asset.rig, poseAt(asset, time, clip));
  return worldPosition(world, nodeNamed(asset.rig, name)).toArray();
}

export function rotationOf(asset: Asset, name: string, time?: number): number[] {
  const node = nodeNamed(asset.rig, name);
  return [...poseAt(asset, time).rotations.subarray(4 * node, 4 * node + 4)];
}

export function surfaceOf({ surface }: Asset): MeshSurface {
  if (surface?.kind !== 'mesh') throw new Error('The asset has no meshes.');
  return surface;
}

/** Where a mesh's vertices are drawn, after morphs and skin. */
export function drawnVertices(asset: Asset, time?: number, index = 0): number[][] {
  const { positions, morphs, skin, node } = surfaceOf(asset).meshes[index];
  const pose = poseAt(asset, time);
  const world = createWorld(asset.rig, pose);
  const weights = new Float64Array(pose.morphs.length);
  resolveMorphs(weights, asset.rig, pose.morphs);
  return Array.from({ length: positions.length / 3 }, (_, vertex) => {
    const point = new Vector3().fromArray(positions, 3 * vertex);
    for (const { morph, vertices, offsets } of morphs) {
      const at = vertices.indexOf(vertex);
      if (at >= 0) point.addScaledVector(new Vector3().fromArray(offsets, 3 * at), weights[morph]);
    }
    if (!skin) return point.applyMatrix4(worldMatrix(world, node)).toArray();
    const sum = new Vector3();
    for (let slot = 4 * vertex; slot < 4 * vertex + 4; slot++) {
      const joint = skin.joints[slot];
      const inverseBind = new Matrix4().fromArray(skin.inverseBinds, 16 * joint);
      const matrix = worldMatrix(world, skin.nodes[joint]).multiply(inverseBind);
      sum.addScaledVector(point.clone().applyMatrix4(matrix), skin.weights[slot]);
    }
    return sum.toArray();
  });
}

export function warningCodes({ warnings }: Asset): string[] {
  return warnings.map(({ code }) => code);
}

/** Rounds, so that `toEqual` can compare computed numbers with written ones. */
export function rounded(values: ArrayLike<number>, digits = 4): number[] {
  return Array.from(values, (value) => Number(value.toFixed(digits)) + 0);
}
