import type { PlannedLayer } from '../blend/plan';
import type { MaskEntry } from '../rig/mask';
import type { Pose } from '../rig/pose';
import type { Rig } from '../rig/rig';

export const STEPS_PER_SECOND = 60;
export const STEP_SECONDS = 1 / STEPS_PER_SECOND;

/** A chain that the user has made springy: a bone and all that hang from it. */
export interface SpringChain {
  bone: MaskEntry;
  /** These three mean what `stiffness`, `dragForce` and `gravityPower` do in VRM. */
  stiffness: number;
  drag: number;
  gravity: number;
  /** Whether it keeps out of a humanoid's head, torso and legs. */
  collide: boolean;
}

/** What a project says of one character's hair and cloth. */
export interface PhysicsSettings {
  enabled: boolean;
  /** A multiple of the gravity that the model was made for. */
  gravity: number;
  chains: readonly SpringChain[];
}

/** The character that a simulation follows. */
export interface Subject {
  compiled: { rig: Rig; layers: readonly PlannedLayer[]; physics: PhysicsSettings };
  /**
   * The pose as physics finds it. `isOverridden` promises that every simulated bone will be
   * replaced outright, so that work on those bones alone can be left out.
   */
  beforePhysics(out: Pose, time: number, isOverridden: boolean): void;
  /** Finishes a pose once the simulated bones are in it. */
  afterPhysics(out: Pose): void;
}
