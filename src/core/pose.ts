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
  for (const [node, { position, rotation, scale }] of rig.nodes.entries()) {
    pose.rotations.set(rotation, 4 * node);
    pose.positions.set(position, 3 * node);
    pose.scales.set(scale, 3 * node);
  }
  for (const [morph, { rest = 0 }] of rig.morphs.entries()) pose.morphs[morph] = rest;
  return pose;
}

export function copyPose(out: Pose, from: Pose): void {
  out.values.set(from.values);
}
