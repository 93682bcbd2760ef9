import { multiplyQuat, rotateVec3 } from '../../rig/math';
import type { Pose } from '../../rig/pose';
import type { Rig } from '../../rig/rig';

/**
 * Where bones are in model space, in MMD units. Unlike `World` it knows no scale, which MMD lacks,
 * and so is cheap enough for the inner loop of IK. A last entry, the identity, parents the roots.
 */
export interface Frames {
  parents: Int32Array;
  rotations: Float64Array;
  positions: Float64Array;
}

export function createFrames({ nodes }: Rig): Frames {
  const top = nodes.length;
  const rotations = new Float64Array(4 * (top + 1));
  rotations[4 * top + 3] = 1;
  return {
    parents: Int32Array.from(nodes, ({ parent }) => (parent < 0 ? top : parent)),
    rotations,
    positions: new Float64Array(3 * (top + 1)),
  };
}

/** Recomputes `nodes`, which come parents first. Allocates nothing. */
export function updateFrames(frames: Frames, pose: Pose, nodes: Int32Array): void {
  const { parents, rotations, positions } = frames;
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i];
    const parent = parents[node];
    rotateVec3(positions, 3 * node, rotations, 4 * parent, pose.positions, 3 * node);
    for (let k = 0; k < 3; k++) positions[3 * node + k] += positions[3 * parent + k];
    multiplyQuat(rotations, 4 * node, rotations, 4 * parent, pose.rotations, 4 * node);
  }
}
