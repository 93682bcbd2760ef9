import type { Quaternion } from 'three';

/** What aims a rig's eyes. A VRM has no `bones` here, since it takes the pose's `gaze`. */
export interface Eyes {
  /** How far they turn from straight ahead. 0 if they cannot. */
  mostRadians: number;
  bones: AimedEye[];
}

export interface AimedEye {
  node: number;
  /** Its local rotation for a gaze, as in `Pose`. The result is good until the next call. */
  rotationFor(yaw: number, pitch: number): Quaternion;
}

/** The morphs that close a rig's eyelids. */
export interface Eyelids {
  /** What a blink drives, and each one's weight when the eyes are shut. */
  blink: { morph: number; weight: number }[];
  /** Those that a clip blinks with. */
  blinking: number[];
  /** All that lower a lid, and how far at a weight of 1. */
  closing: { morph: number; depth: number }[];
  /** The VRM expressions that forbid a blink while they show. */
  blocking: number[];
}
