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

/** Recomputes `nodes`, which come parents first. The arithmetic is written out for speed. */
export function updateFrames(frames: Frames, pose: Pose, nodes: Int32Array): void {
  const { parents, rotations, positions } = frames;
  const { rotations: q, positions: p } = pose;
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i];
    const parent = parents[node];
    const ax = rotations[4 * parent];
    const ay = rotations[4 * parent + 1];
    const az = rotations[4 * parent + 2];
    const aw = rotations[4 * parent + 3];
    const px = p[3 * node];
    const py = p[3 * node + 1];
    const pz = p[3 * node + 2];
    const tx = 2 * (ay * pz - az * py);
    const ty = 2 * (az * px - ax * pz);
    const tz = 2 * (ax * py - ay * px);
    positions[3 * node] = px + aw * tx + ay * tz - az * ty + positions[3 * parent];
    positions[3 * node + 1] = py + aw * ty + az * tx - ax * tz + positions[3 * parent + 1];
    positions[3 * node + 2] = pz + aw * tz + ax * ty - ay * tx + positions[3 * parent + 2];
    const x = q[4 * node];
    const y = q[4 * node + 1];
    const z = q[4 * node + 2];
    const w = q[4 * node + 3];
    rotations[4 * node] = aw * x + ax * w + ay * z - az * y;
    rotations[4 * node + 1] = aw * y - ax * z + ay * w + az * x;
    rotations[4 * node + 2] = aw * z + ax * y - ay * x + az * w;
    rotations[4 * node + 3] = aw * w - ax * x - ay * y - az * z;
  }
}
