import { Matrix4, Quaternion, Vector3 } from 'three';
import { clamp } from '../../rig/math';
import type { Side } from '../../rig/roles';
import { type Bone, restOffset, restPosition } from '../skeleton';
import { eulerTurn, jointPosition, orient, type Posture, signOf } from './posture';

/** Where a foot is. Degrees: `pitch` lifts the heel, `splay` turns the toes out. */
export interface FootPose {
  ankle: Vector3;
  pitch: number;
  splay: number;
  /** How far the toes bend up from the foot. */
  toeBend: number;
}

/** The back edge of the sole and the ball of the foot, relative to the ankle. */
const HEEL = new Vector3(0, -restPosition('leftFoot').y, -0.045);
const BALL = restOffset('leftToes');
const KNEE_AXIS = new Vector3(1, 0, 0);

/**
 * A foot on the floor, whose ankle would be over (x, z) if it lay flat. It pivots back on its heel
 * or forwards on its ball, and the pivot does not move.
 */
export function planted(side: Side, x: number, z: number, pitch: number, splay: number): FootPose {
  const pivot = pitch < 0 ? HEEL : BALL;
  const yaw = signOf(side) * splay;
  const ankle = new Vector3(x, -HEEL.y, z)
    .add(pivot.clone().applyQuaternion(eulerTurn(0, yaw, 0)))
    .sub(pivot.clone().applyQuaternion(eulerTurn(pitch, yaw, 0)));
  return { ankle, pitch, splay, toeBend: Math.max(pitch, 0) };
}

/** Two-bone IK: bends a leg so that its foot is at `footPose`, with the knee over the toes. */
export function poseLeg(posture: Posture, side: Side, footPose: FootPose): void {
  const [thigh, shin, foot] = [`${side}UpperLeg`, `${side}LowerLeg`, `${side}Foot`] as const;
  const yaw = signOf(side) * footPose.splay;
  const hip = jointPosition(posture, thigh);
  const toAnkle = footPose.ankle.clone().sub(hip);
  const axis = KNEE_AXIS.clone().applyQuaternion(eulerTurn(0, yaw * 0.6, 0));
  axis.projectOnPlane(toAnkle).normalize();

  const [a, b, c] = [restOffset(shin).length(), restOffset(foot).length(), toAnkle.length()];
  const hipAngle = Math.acos(clamp((a * a + c * c - b * b) / (2 * a * c), -1, 1));
  const toKnee = toAnkle.clone().applyAxisAngle(axis, -hipAngle).setLength(a);
  orient(posture, thigh, pointing(shin, toKnee, axis));
  orient(posture, shin, pointing(foot, toAnkle.sub(toKnee), axis));
  orient(posture, foot, eulerTurn(footPose.pitch, yaw, 0));
  posture.turns[`${side}Toes`] = eulerTurn(-footPose.toeBend, 0, 0);
}

/** The rotation that points the bone ending at `joint` along `direction`, hinged on `axis`. */
function pointing(joint: Bone, direction: Vector3, axis: Vector3): Quaternion {
  return frame(direction, axis).multiply(frame(restOffset(joint), KNEE_AXIS).invert());
}

function frame(direction: Vector3, axis: Vector3): Quaternion {
  const up = direction.clone().normalize().negate();
  const basis = new Matrix4().makeBasis(axis, up, axis.clone().cross(up));
  return new Quaternion().setFromRotationMatrix(basis);
}
