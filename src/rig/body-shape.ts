import type { Vec3 } from './math';
import type { Role, Side } from './roles';

/**
 * A humanoid's body as convex parts, each of which moves rigidly with one node. Coordinates are
 * metres from that node, along the axes of its world rotation.
 */
export interface BodyShape {
  parts: BodyPart[];
  palms: Partial<Record<Side, Palm>>;
  /** The skin that each foot stands on. Unlike a part, it flexes. */
  soles?: Partial<Record<Side, SolePoint[]>>;
  /** Set if there was no mesh, so that it is an ordinary build put on the skeleton. */
  isStandard?: boolean;
}

/** A role may have several parts, or none. */
export interface BodyPart {
  role: Role;
  node: number;
  /** A skirt as it hangs at rest. Hands stay out of it, but it rests on nothing. */
  isSkirt?: boolean;
  /** The head with its brim, horns or rigid hair. It stays above the floor, but hands pass through it. */
  isHeadwear?: boolean;
  /** The corners of its hull, 3 values each. */
  corners: Float32Array;
  /** Its faces, 4 values each: the outward normal, and the distance along it. */
  planes: Float32Array;
  /** How many of `planes`, from the first, are skin. The others lie against a neighbouring part. */
  skinPlanes: number;
  /** On arms, hands and fingers: a few spheres that fill it, each as its centre and radius. */
  spheres: Float32Array;
}

/** The middle of a palm's skin, and the way that it faces, on the hand's node. */
export interface Palm {
  point: Vec3;
  normal: Vec3;
}

/** A vertex of a foot at rest, on the ankle's node, and the weights that the shin and the toes have on it. */
export interface SolePoint {
  at: Vec3;
  shin: number;
  toes: number;
}
