import { Quaternion, Vector3 } from 'three';
import { moveInWorld } from '../rig/carry';
import type { Leg } from '../rig/legs';
import { clamp, lerp } from '../rig/math';
import type { Pose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import { parentEntry, type World, worldPosition, worldRotation } from '../rig/world';

const hip = new Vector3();
const thigh = new Vector3();
const shin = new Vector3();
const hinge = new Vector3();
const across = new Vector3();
const reach = new Vector3();
const bend = new Quaternion();
const swing = new Quaternion();
const frame = new Quaternion();
const local = new Quaternion();
const change = new Quaternion();

/** How much the knee's own hinge counts against the plane of the leg, which a straight one lacks. */
const HINGE_WEIGHT = 0.3;

export interface LegGoal {
  target: Vector3;
  /** The foot keeps its direction in our space, turned by this. */
  turn: Quaternion;
  /** How far the body is about to be lowered. */
  drop: number;
  /**
   * A knee that is locked past straight has to come forward, or it would flip whenever the clip's
   * did. It does so by this much, which eases to 0 where planting ends.
   */
  strength: number;
}

/**
 * Two-bone IK: bends the knee and swings the hip so that the ankle is at `target`, or as near as
 * the leg reaches without stretching. `world` is that of `pose`. Allocates nothing.
 */
export function solveLeg(
  pose: Pose,
  rig: Rig,
  world: World,
  leg: Leg,
  { target, turn, drop, strength }: LegGoal,
): void {
  findHinge(hinge, world, leg);
  reach.copy(target).sub(hip);
  reach.y += drop;
  bend.setFromAxisAngle(hinge, kneeChange(reach.length(), strength));
  swing.setFromUnitVectors(shin.applyQuaternion(bend).add(thigh).normalize(), reach.normalize());

  turnInWorld(pose, rig, world, leg.knee, bend);
  turnInWorld(pose, rig, world, leg.hip, swing);
  if (leg.isJointed) {
    turnInWorld(pose, rig, world, leg.ankle, swing.multiply(bend).invert().multiply(turn));
    return;
  }
  turnInWorld(pose, rig, world, leg.ankle, turn);
  const { x, y, z } = reach.copy(target).sub(worldPosition(world, leg.ankle, shin));
  const parent = 16 * parentEntry(rig, leg.ankle);
  moveInWorld(
    pose.positions,
    3 * leg.ankle,
    world.matrices,
    parent,
    x,
    leg.isCarried ? y + drop : y,
    z,
  );
}

/** Writes the axis that the knee bends about. It leaves that leg in `hip`, `thigh` and `shin`. */
export function findHinge(out: Vector3, world: World, leg: Leg): Vector3 {
  worldPosition(world, leg.hip, hip);
  worldPosition(world, leg.knee, thigh);
  worldPosition(world, leg.ankle, shin).sub(thigh);
  thigh.sub(hip);
  out.fromArray(leg.hinge).applyQuaternion(worldRotation(world, leg.hip, frame));
  across.crossVectors(thigh, shin).divideScalar(thigh.length() * shin.length() || 1);
  across.addScaledVector(out, HINGE_WEIGHT - Math.min(0, across.dot(out)));
  return out.copy(across).normalize();
}

/** How far to turn `shin` about `hinge` to put the ankle `distance` from the hip. */
function kneeChange(distance: number, strength: number): number {
  const along = thigh.dot(hinge) * shin.dot(hinge);
  const cos = thigh.dot(shin) - along;
  const sin = across.crossVectors(thigh, shin).dot(hinge);
  const wanted = (distance ** 2 - thigh.lengthSq() - shin.lengthSq()) / 2 - along;
  const now = Math.atan2(sin, cos);
  const bent = Math.acos(clamp(wanted / (Math.hypot(cos, sin) || 1), -1, 1));
  return (now >= 0 ? bent : lerp(-bent, bent, strength)) - now;
}

/** Turns a node by a rotation in our space, as its parents stood in `world`. */
function turnInWorld(pose: Pose, rig: Rig, world: World, node: number, turn: Quaternion): void {
  worldRotation(world, parentEntry(rig, node), frame);
  change.copy(frame).invert().multiply(turn).multiply(frame);
  local
    .fromArray(pose.rotations, 4 * node)
    .premultiply(change)
    .normalize()
    .toArray(pose.rotations, 4 * node);
}
