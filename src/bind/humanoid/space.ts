import { Quaternion, Vector3 } from 'three';
import type { Clip } from '../../rig/clip';
import { DEGREE, quantile } from '../../rig/math';
import type { Rig, Space } from '../../rig/rig';
import { createWorld, type World, worldPosition } from '../../rig/world';
import {
  centre,
  hipAxis,
  legLength,
  pelvisNodes,
  sampleWorlds,
  trunkAxis,
  USUAL_LEG_METRES,
} from './body';
import { FORWARD, LEFT, nearestAxis, TINY, UP } from './orient';
import { classifyPose, standsStraight } from './rest-pose';
import { nodesOf } from './tree';

/** Guesses at a whole body's space. Each starts from the space that the rig has so far. */

/** Metres, centimetres, inches, millimetres and decimetres. */
const COMMON_UNITS = [1, 0.01, 0.0254, 0.001, 0.1];

/** Legs outside this range are taken to mean that the stated unit is wrong. */
const BELIEVABLE_LEG_METRES = [0.05, 20];

export function guessUnit(rig: Rig, isStated: boolean): number {
  const { metresPerUnit } = rig.space;
  const leg = legLength(rig, createWorld(rig));
  if (leg < TINY * metresPerUnit) return metresPerUnit;
  if (isStated) {
    if (leg > BELIEVABLE_LEG_METRES[0] && leg < BELIEVABLE_LEG_METRES[1]) return metresPerUnit;
    return metresPerUnit * 10 ** Math.round(Math.log10(USUAL_LEG_METRES / leg));
  }
  const units = leg / metresPerUnit;
  const common = COMMON_UNITS.find((unit) => units * unit > 0.5 && units * unit < 1.15);
  return common ?? Number((USUAL_LEG_METRES / units).toPrecision(3));
}

/** The axis that is up, in the rig's present space. */
export function guessUp(rig: Rig, clips: readonly Clip[], isStated: boolean): Vector3 {
  const rest = createWorld(rig);
  const upward = (world: World): Vector3 => trunkAxis(rig, world).normalize();
  const resting = standsStraight(classifyPose(rig, rest)) ? nearestAxis(upward(rest)) : undefined;
  // A rest that is only a frame of the motion may lie down, so then the floor decides.
  if (isStated && (resting ?? nearestAxis(upward(rest))).equals(UP)) return UP.clone();
  const motion = sampleWorlds(rig, clips);
  const moving = nearestAxis(motion.reduce((sum, world) => sum.add(upward(world)), new Vector3()));
  if (motion.length === 0) return resting ?? UP.clone();
  // A body may lie down throughout, and offsets may stand along another axis than the motion does.
  // What tells the two apart is where the floor is.
  const candidates = isStated ? [UP.clone(), moving] : [resting ?? UP.clone(), moving];
  return (
    candidates.find((up) => touchesFloor(rig, motion, up)) ??
    (isStated ? UP.clone() : (resting ?? moving))
  );
}

/** Whether the body's lowest joint keeps near 0 along `up`, with the hips above it. */
function touchesFloor(rig: Rig, motion: World[], up: Vector3): boolean {
  const leg = legLength(rig, motion[0]);
  const joints = nodesOf(rig.roles, ['hips', 'leftFoot', 'rightFoot', 'leftHand', 'rightHand']);
  const lowest = motion.map((w) => Math.min(...joints.map((n) => worldPosition(w, n).dot(up))));
  const pelvis = motion.map((w) => centre(w, pelvisNodes(rig)).dot(up));
  return (
    Math.abs(quantile(lowest, 0.25)) < 0.3 * leg &&
    quantile(pelvis, 0.5) > 0.05 * leg &&
    Math.min(...lowest) > -0.3 * leg
  );
}

/**
 * The axis that the rest pose faces along, in the rig's present space, if it clearly faces one.
 * Where the rest is only a frame of `clips`, they have to confirm it.
 */
export function guessFacing(rig: Rig, clips: readonly Clip[]): Vector3 {
  const rest = createWorld(rig);
  const isUpright = trunkAxis(rig, rest).angleTo(UP) < 35 * DEGREE;
  const pose = classifyPose(rig, rest);
  if (!isUpright || pose === 'none') return FORWARD.clone();
  const forward = hipAxis(rig, rest).cross(UP);
  const axis = nearestAxis(forward);
  if (axis.equals(FORWARD) || forward.angleTo(axis) >= 30 * DEGREE) return FORWARD.clone();
  return pose !== 'posed' || isMadeFacing(rig, sampleWorlds(rig, clips), axis)
    ? axis
    : FORWARD.clone();
}

/** Whether a motion starts at the origin and mostly faces `axis`. A capture faces any way in its room. */
function isMadeFacing(rig: Rig, motion: World[], axis: Vector3): boolean {
  if (motion.length === 0) return true;
  const start = centre(motion[0], pelvisNodes(rig)).setY(0);
  const angles = motion.map((world) => hipAxis(rig, world).cross(UP).angleTo(axis));
  return start.length() < legLength(rig, motion[0]) && quantile(angles, 0.5) < 45 * DEGREE;
}

/** `space`, turned so that the axis `from` lies along `to`. */
export function turnSpace(space: Space, from: Vector3, to: Vector3): Space {
  const turn =
    from.dot(to) < -0.5
      ? new Quaternion().setFromAxisAngle(to.equals(UP) ? LEFT : UP, Math.PI)
      : new Quaternion().setFromUnitVectors(from, to);
  return { ...space, rotation: turn.multiply(new Quaternion(...space.rotation)).toArray() };
}

export type AxisName = `${'+' | '-'}${'x' | 'y' | 'z'}`;

/** The file's own axis that `space` takes to `ours`. */
export function fileAxis(space: Space, ours: Vector3): AxisName {
  const { x, y, z } = nearestAxis(
    ours.clone().applyQuaternion(new Quaternion(...space.rotation).invert()),
  );
  return `${x + y + z < 0 ? '-' : '+'}${x ? 'x' : y ? 'y' : 'z'}`;
}
