import { copyPose, createPose, type Pose } from '../../rig/pose';
import { chainsTo } from '../../rig/rig';
import { createWorld, updateWorld } from '../../rig/world';
import { createFollowerMover } from '../followers';
import { appendSources, createDeformer, deformOrder } from '../mmd/deform';
import type { Body } from './body';
import { type Frame, LOCAL, STRIDE } from './frame';

export interface Recorder {
  /** The nodes whose poses it reads. */
  nodes: ReadonlySet<number>;
  record(pose: Pose): Frame;
}

/** Reads poses as they come from a clip or a blend: before followers and append bones have moved. */
export function createRecorder({ rig, bones }: Body): Recorder {
  const anchors = rig.followers?.map(({ anchor }) => anchor) ?? [];
  const chain = chainsTo(rig, [...bones.map(({ node }) => node), ...anchors]);
  const nodes = new Set(chain);
  for (const node of nodes) {
    for (const source of appendSources(rig, rig.mmd?.bones[node].append)) nodes.add(source);
  }
  const appended = deformOrder(rig.mmd?.bones ?? []).filter((node) => nodes.has(node));
  const { applyAppend } = createDeformer(rig);
  const follow = rig.followers && createFollowerMover(rig, rig.followers);
  const finished = createPose(rig);
  const world = createWorld(rig);
  const { matrices, rotations } = world;
  return {
    nodes,
    record(pose) {
      copyPose(finished, pose);
      follow?.(finished);
      for (const node of appended) applyAppend(finished, node);
      updateWorld(world, rig, finished, chain);
      const frame = new Float64Array(STRIDE * bones.length);
      for (let bone = 0, o = 0; bone < bones.length; bone++, o += STRIDE) {
        const { node } = bones[bone];
        for (let k = 0; k < 4; k++) frame[o + k] = rotations[4 * node + k];
        for (let k = 0; k < 4; k++) frame[o + LOCAL + k] = pose.rotations[4 * node + k];
        for (let k = 0; k < 3; k++) frame[o + 4 + k] = matrices[16 * node + 12 + k];
      }
      return frame;
    },
  };
}
