import type { RootMotion } from '../blend/root';
import type { ScheduledLayer } from '../blend/schedule';
import type { MaskEntry } from '../rig/mask';
import type { Pose } from '../rig/pose';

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
  physics: boolean;
  /** A multiple of the gravity that the model was made for. */
  gravity: number;
  springs: readonly SpringChain[];
}

/** The character that a simulation follows. */
export interface AnimatedCharacter {
  compiled: { settings: PhysicsSettings };
  blender: { layers: readonly ScheduledLayer[]; root: Pick<RootMotion, 'elevation'> };
  beforePhysics(out: Pose, time: number): void;
  /** Will do for that while no bone's physics is switched off. */
  underPhysics(out: Pose, time: number): void;
}
