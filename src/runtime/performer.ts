import type { Pose } from '../core/pose';
import type { Warning } from '../core/problem';
import type { Rig } from '../core/rig';

/** One character of a project, compiled and ready to be posed at any time, in any order. */
export interface Performer {
  rig: Rig;
  /** The end of its last strip, counting an endless loop once. */
  durationSeconds: number;
  /** For each channel, 1 for the nodes or morphs that some strip keys. */
  keyed: Record<'rotation' | 'position' | 'scale' | 'morph' | 'gaze', Uint8Array>;
  warnings: Warning[];
  /** The layers' result, before append bones, constraints and gaze are applied. */
  blendAt(out: Pose, time: number): void;
  /** The pose that is drawn and exported. The character's place on the stage is not in it. */
  poseAt(out: Pose, time: number): void;
}
