import { type Floats, invertQuat, multiplyQuat, type Vec3 } from '../../rig/math';
import type { Append, MmdBone } from '../../rig/mmd/types';
import { resolveMorphs } from '../../rig/morphs';
import type { Pose } from '../../rig/pose';
import { chainsTo, type Rig } from '../../rig/rig';
import { createFrames, type Frames, updateFrames } from './frames';

/**
 * The parts of MMD's deformation other than IK. Each changes a pose in place and allocates nothing.
 * Together they make a local rotation IK · morph · keyed · append.
 */
export interface Deformer {
  frames: Frames;
  /** Comes first in every frame. */
  applyBoneMorphs(pose: Pose): void;
  /** Does nothing for a bone that follows no other. */
  applyAppend(pose: Pose, node: number): void;
  /** Takes this frame's morph and append out of a bone, so that they can be applied again. */
  revert(pose: Pose, node: number): void;
}

/** The bones that append or solve IK, in the order that MMD does: by phase, layer, then index. */
export function deformOrder(bones: readonly MmdBone[]): number[] {
  const phase = (node: number): number => Number(bones[node].afterPhysics);
  return bones
    .flatMap(({ append, ik }, node) => (append || ik ? [node] : []))
    .sort((a, b) => phase(a) - phase(b) || bones[a].layer - bones[b].layer || a - b);
}

export function createDeformer(rig: Rig): Deformer {
  const { bones = [], boneMorphs = [] } = rig.mmd ?? {};
  const frames = createFrames(rig);
  const sources = bones.map(({ append }) => append && describeSource(rig, append));
  const weights = new Float64Array(rig.morphs.length);
  const unturned = Float64Array.from({ length: 4 * bones.length }, (_, i) => Number(i % 4 === 3));
  const morphed = unturned.slice();
  const appended = unturned.slice();
  const moved = new Float64Array(3 * bones.length);
  const turn = new Float64Array(4);

  function move(pose: Pose, index: number, distance: number): void {
    pose.positions[index] += distance;
    moved[index] += distance;
  }

  return {
    frames,
    applyBoneMorphs(pose) {
      moved.fill(0);
      if (boneMorphs.length === 0) return;
      morphed.set(unturned);
      resolveMorphs(weights, rig, pose.morphs);
      for (let i = 0; i < boneMorphs.length; i++) {
        const { morph, node, position, rotation } = boneMorphs[i];
        if (weights[morph] === 0) continue;
        for (let k = 0; k < 3; k++) move(pose, 3 * node + k, weights[morph] * position[k]);
        scaleRotation(turn, 0, rotation, 0, weights[morph]);
        multiplyQuat(pose.rotations, 4 * node, turn, 0, pose.rotations, 4 * node);
        multiplyQuat(morphed, 4 * node, turn, 0, morphed, 4 * node);
      }
    },
    applyAppend(pose, node) {
      const described = sources[node];
      if (!described) return;
      const { source, ratio, local, rotation, position } = described.append;
      if (local) updateFrames(frames, pose, described.nodes);
      const from = local ? frames : pose;
      if (rotation) {
        scaleRotation(appended, 4 * node, from.rotations, 4 * source, ratio);
        multiplyQuat(pose.rotations, 4 * node, pose.rotations, 4 * node, appended, 4 * node);
      }
      if (!position) return;
      for (let k = 0; k < 3; k++) {
        move(pose, 3 * node + k, ratio * (from.positions[3 * source + k] - described.rest[k]));
      }
    },
    revert({ rotations, positions }, node) {
      invertQuat(turn, 0, morphed, 4 * node);
      multiplyQuat(rotations, 4 * node, turn, 0, rotations, 4 * node);
      invertQuat(turn, 0, appended, 4 * node);
      multiplyQuat(rotations, 4 * node, rotations, 4 * node, turn, 0);
      for (let k = 0; k < 3; k++) positions[3 * node + k] -= moved[3 * node + k];
    },
  };
}

interface AppendSource {
  append: Append;
  /** The nodes whose motion it takes, and their total offset at rest. */
  nodes: Int32Array;
  rest: Vec3;
}

/** The nodes whose poses an append bone reads. A local append takes its source's whole chain. */
export function appendSources(rig: Rig, append?: Append): number[] {
  if (!append) return [];
  return append.local ? chainsTo(rig, [append.source]) : [append.source];
}

function describeSource(rig: Rig, append: Append): AppendSource {
  const nodes = Int32Array.from(appendSources(rig, append));
  const total = (k: number): number => nodes.reduce((sum, n) => sum + rig.nodes[n].position[k], 0);
  return { append, nodes, rest: [total(0), total(1), total(2)] };
}

/** Multiplies the shorter angle of a rotation by any `ratio`, where `slerp` takes only 0 to 1. */
function scaleRotation(out: Floats, o: number, q: Floats, i: number, ratio: number): void {
  if (ratio === 1) {
    for (let k = 0; k < 4; k++) out[o + k] = q[i + 3] < 0 ? -q[i + k] : q[i + k];
    return;
  }
  const sine = Math.sqrt(q[i] * q[i] + q[i + 1] * q[i + 1] + q[i + 2] * q[i + 2]);
  const half = ratio * Math.atan2(sine, Math.abs(q[i + 3]));
  const scale = sine > 0 ? ((q[i + 3] < 0 ? -1 : 1) * Math.sin(half)) / sine : 0;
  for (let k = 0; k < 3; k++) out[o + k] = scale * q[i + k];
  out[o + 3] = Math.cos(half);
}
