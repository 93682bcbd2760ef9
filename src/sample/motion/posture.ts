import { Euler, MathUtils, Quaternion, type Vector3 } from 'three';
import type { Side, SidedPart } from '../../rig/roles';
import type { ExpressionName } from '../model/expressions';
import { type Bone, parentBone, restOffset, restPosition } from '../skeleton';

/** The mannequin's pose at one moment. A bone with no rotation is at rest. */
export interface Posture {
  hips: Vector3;
  turns: Partial<Record<Bone, Quaternion>>;
  face: Partial<Record<ExpressionName, number>>;
  /** Relative to the head. */
  gaze: Quaternion;
}

export interface ProceduralMotion {
  name: string;
  seconds: number;
  keysPerSecond: number;
  postureAt: (time: number) => Posture;
}

/** Degrees: bowing forwards, turning to the left, and leaning to the right. */
export type Angles = [pitch: number, yaw: number, roll: number];

export function restPosture(): Posture {
  return { hips: restPosition('hips'), turns: {}, face: {}, gaze: new Quaternion() };
}

/** Rolls about Z, then pitches about X, then yaws about Y, in degrees. */
export function eulerTurn(pitch: number, yaw: number, roll: number): Quaternion {
  const [x, y, z] = [pitch, yaw, roll].map(MathUtils.degToRad);
  return new Quaternion().setFromEuler(new Euler(x, y, z, 'YXZ'));
}

/** +1 on the left and -1 on the right, as X is. */
export function signOf(side: Side): number {
  return side === 'left' ? 1 : -1;
}

/** Rotates a bone of either side by a rotation that is given for the left. */
export function turnSided(posture: Posture, side: Side, part: SidedPart, left: Quaternion): void {
  const sign = signOf(side);
  posture.turns[`${side}${part}`] = new Quaternion(left.x, sign * left.y, sign * left.z, left.w);
}

function jointRotation(posture: Posture, bone: Bone | undefined): Quaternion {
  if (!bone) return new Quaternion();
  return jointRotation(posture, parentBone(bone)).multiply(posture.turns[bone] ?? new Quaternion());
}

export function jointPosition(posture: Posture, bone: Bone): Vector3 {
  const parent = parentBone(bone);
  if (!parent) return posture.hips.clone();
  const offset = restOffset(bone).applyQuaternion(jointRotation(posture, parent));
  return offset.add(jointPosition(posture, parent));
}

/** Sets a bone's world rotation. Its parents must be posed first. */
export function orient(posture: Posture, bone: Bone, rotation: Quaternion): void {
  posture.turns[bone] = jointRotation(posture, parentBone(bone)).invert().multiply(rotation);
}

/** Sets the world rotations of the pelvis, chest and head. The joints between share the bend. */
export function poseTrunk(posture: Posture, pelvis: Angles, chest: Angles, head: Angles): void {
  const [low, middle, high] = [pelvis, chest, head].map((angles) => eulerTurn(...angles));
  orient(posture, 'hips', low);
  orient(posture, 'spine', low.clone().slerp(middle, 0.35));
  orient(posture, 'chest', low.clone().slerp(middle, 0.7));
  orient(posture, 'upperChest', middle);
  orient(posture, 'neck', middle.clone().slerp(high, 0.45));
  orient(posture, 'head', high);
}
