import type { Role } from '../../rig/roles';

/**
 * A motion on the normalised humanoid: one that stands in a T-pose facing +Z with no rotation on
 * any bone. Every rig is read into this form and written from it.
 */
export interface HumanoidMotion {
  times: Float64Array;
  interpolation: 'linear' | 'step';
  /**
   * For each role that the source has, its turn away from the T-pose in the character's space (not
   * its parent's): 4 values per key time.
   */
  rotations: Partial<Record<Role, Float32Array>>;
  /** The roles that the clip turns relative to the role above. The others only follow. */
  keyed: Set<Role>;
  /** The pelvis's displacement from standing, in leg lengths: 3 per key time. Absent if not keyed. */
  pelvis?: Float64Array;
}
