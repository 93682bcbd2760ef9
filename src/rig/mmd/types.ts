import type { Quat, Vec3 } from '../math';

export const MMD_METRES_PER_UNIT = 0.08;
export const MMD_FPS = 30;

/**
 * What an MMD model adds to a rig, whose nodes then have no rest rotation or scale.
 * Everything is right-handed, in MMD units and radians, and every index is valid.
 */
export interface MmdRig {
  /** The model's own name, by which a VMD or VPD says that it was written for it. */
  name?: string;
  /** One per node. */
  bones: MmdBone[];
  boneMorphs: BoneMorph[];
  bodies: RigidBody[];
  joints: Joint[];
}

export interface MmdBone {
  layer: number;
  afterPhysics: boolean;
  /** Follows the motion of another bone, as D bones and twist helpers do. */
  append?: Append;
  /** Makes this bone a goal: the links turn until `effector` reaches it. */
  ik?: Ik;
  /** The unit axis of a twist bone, about which alone MMD lets a motion turn it. */
  fixedAxis?: Vec3;
}

export interface Append {
  source: number;
  /** May be negative, to cancel the source's motion. */
  ratio: number;
  rotation: boolean;
  position: boolean;
  /** Takes the source's motion in model space, with all that it inherits. */
  local: boolean;
}

export interface Ik {
  effector: number;
  /** Nearest the effector first. */
  links: IkLink[];
  iterations: number;
  /** The most that the first link turns in one iteration. The nth may turn n times as far. */
  stepRadians: number;
}

export interface IkLink {
  node: number;
  /** Euler angles of the link's whole local rotation. */
  limits?: Range;
}

export interface Range {
  min: Vec3;
  max: Vec3;
}

/** What one of the rig's morphs does to one bone at weight 1. */
export interface BoneMorph {
  morph: number;
  node: number;
  position: Vec3;
  rotation: Quat;
}

export type BodyShape =
  | { kind: 'sphere'; radius: number }
  | { kind: 'box'; halfExtents: Vec3 }
  /** `length` is that of the cylinder between the caps, along Y. */
  | { kind: 'capsule'; radius: number; length: number };

/**
 * `follow` is moved by its bone, and `drive` moves it. `turn` gives its bone a rotation and leaves
 * the position to the parent chain.
 */
export type BodyMode = 'follow' | 'drive' | 'turn';

export interface RigidBody {
  name: string;
  /** Its bone, or -1. */
  node: number;
  mode: BodyMode;
  shape: BodyShape;
  /** At rest, in model space. */
  position: Vec3;
  rotation: Quat;
  /** From 0 to 15. */
  group: number;
  /** Bit n is set if it collides with group n. Both bodies must agree. */
  collidesWith: number;
  /** Above 0 unless the mode is `follow`. */
  mass: number;
  linearDamping: number;
  angularDamping: number;
  restitution: number;
  friction: number;
}

/** A six-axis spring. An axis whose `min` exceeds its `max` is free, as in Bullet. */
export interface Joint {
  name: string;
  /** Two different indices into `bodies`. */
  bodies: [number, number];
  /** At rest, in model space. */
  position: Vec3;
  rotation: Quat;
  linearLimits: Range;
  angularLimits: Range;
  linearStiffness: Vec3;
  angularStiffness: Vec3;
}
