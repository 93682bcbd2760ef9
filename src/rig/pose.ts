import type { Rig } from './rig';

/** Every animated value of one rig at one time. Transforms are in each node's parent's space. */
export interface Pose {
  /** All of the below in one run, so that a pose copies in one call. */
  values: Float64Array;
  /** Unit quaternions, 4 per node. */
  rotations: Float64Array;
  /** 3 per node, in the file's units. */
  positions: Float64Array;
  /** 3 per node. */
  scales: Float64Array;
  /** One weight per morph of the rig, as keyed. `resolveMorphs` gives what the meshes show. */
  morphs: Float64Array;
  /** Yaw (about +Y, so towards the character's left) and pitch (about +X, so down), in radians. */
  gaze: Float64Array;
}

/** A new pose, at rest. */
export function createPose(rig: Rig): Pose {
  const count = rig.nodes.length;
  const values = new Float64Array(10 * count + rig.morphs.length + 2);
  const pose: Pose = {
    values,
    rotations: values.subarray(0, 4 * count),
    positions: values.subarray(4 * count, 7 * count),
    scales: values.subarray(7 * count, 10 * count),
    morphs: values.subarray(10 * count, -2),
    gaze: values.subarray(-2),
  };
  for (let node = 0; node < count; node++) {
    const { position, rotation, scale } = rig.nodes[node];
    for (let k = 0; k < 4; k++) pose.rotations[4 * node + k] = rotation[k];
    for (let k = 0; k < 3; k++) {
      pose.positions[3 * node + k] = position[k];
      pose.scales[3 * node + k] = scale[k];
    }
  }
  for (const [morph, { rest = 0 }] of rig.morphs.entries()) pose.morphs[morph] = rest;
  return pose;
}

export function copyPose(out: Pose, from: Pose): void {
  out.values.set(from.values);
}
