import type { Vec3 } from '../math';

/** What a VRM model adds to a rig, in one form for both versions. */
export interface VrmRig {
  version: 0 | 1;
  lookAt: LookAt;
  /** Each comes after those that it depends on. */
  constraints: Constraint[];
  springs: Spring[];
  colliders: Collider[];
}

/** How gaze reaches the face: by turning the eye bones, or through lookUp, lookLeft and so on. */
export interface LookAt {
  type: 'bone' | 'expression';
  /** An eye turning towards the nose. Expressions do not use it. */
  inner: RangeMap;
  outer: RangeMap;
  down: RangeMap;
  up: RangeMap;
}

/** A straight ramp from 0 that reaches `output` at `inputDegrees` of gaze, and stays there. */
export interface RangeMap {
  inputDegrees: number;
  /** Degrees for a bone, a weight for an expression. */
  output: number;
}

/** Sets the rotation of `node` from `source`. An axis is a unit vector in the node's own space. */
export type Constraint = { node: number; source: number; weight: number } & (
  | { kind: 'rotation' }
  | { kind: 'roll' | 'aim'; axis: Vec3 }
);

/** Joints that swing, and what they collide with. A VRM 0.x group may branch. */
export interface Spring {
  name: string;
  /** Parents first. */
  joints: SpringJoint[];
  /** Indices into `VrmRig.colliders`. */
  colliders: number[];
  /** The node whose own motion adds no inertia, or -1 for the world. */
  center: number;
}

/** The arguments of three-vrm's `VRMSpringBoneJoint`, under the same names. */
export interface SpringJoint {
  node: number;
  /** The node at its tail, or -1 for a VRM 0.x leaf, whose tail is 7 cm further along its bone. */
  child: number;
  hitRadius: number;
  stiffness: number;
  gravityPower: number;
  /** In world space, not the file's. */
  gravityDir: Vec3;
  dragForce: number;
}

/** A shape in the space of `node`. One that is `inside` keeps joints in instead of out. */
export type Collider = { node: number; offset: Vec3 } & (
  | { shape: 'sphere'; radius: number; inside: boolean }
  | { shape: 'capsule'; radius: number; inside: boolean; tail: Vec3 }
  | { shape: 'plane'; normal: Vec3 }
);
