import { Quaternion, Vector3 } from 'three';
import { clamp, lerp, type Vec3 } from '../rig/math';
import type { Pose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import { parentEntry, type World, worldPosition, worldRotation } from '../rig/world';

/** Three joints, each beneath the one before. There may be other nodes between them. */
export interface TwoBoneChain {
  start: number;
  middle: number;
  end: number;
  /** The axis that the middle joint bends about, along the start joint's own axes. */
  hinge: Vec3;
}

const origin = new Vector3();
const upper = new Vector3();
const lower = new Vector3();
const hinge = new Vector3();
const across = new Vector3();
const reach = new Vector3();
const bend = new Quaternion();
const swing = new Quaternion();
const frame = new Quaternion();
const local = new Quaternion();
const change = new Quaternion();
const joint: Bend = { angle: 0, base: 0, range: 0 };

/** How much the chain's own hinge counts against the plane of its bones, which a straight one lacks. */
const HINGE_WEIGHT = 0.3;

/**
 * Bends the middle joint and swings the start joint so that the end joint is at `target`, in world
 * space, or as near as the bones reach without stretching. `world` is that of `pose`, and is not
 * updated. Returns how the end joint has been turned in world space, which holds until the next call.
 *
 * A middle joint that is bent backwards, past straight, stays so with `unlock` 0 and bends forwards
 * with 1. Allocates nothing.
 */
export function solveTwoBone(
  pose: Pose,
  rig: Rig,
  world: World,
  chain: TwoBoneChain,
  target: Vector3,
  unlock = 1,
): Quaternion {
  const { angle } = findBend(joint, hinge, world, chain);
  const bent = angleToSpan(joint, reach.copy(target).sub(origin).length());
  bend.setFromAxisAngle(hinge, (angle >= 0 ? bent : lerp(-bent, bent, unlock)) - angle);
  swing.setFromUnitVectors(lower.applyQuaternion(bend).add(upper).normalize(), reach.normalize());
  turnInWorld(pose, rig, world, chain.middle, bend);
  turnInWorld(pose, rig, world, chain.start, swing);
  return swing.multiply(bend);
}

/** Writes the axis that the middle joint bends about, in world space. */
export function findHinge(out: Vector3, world: World, chain: TwoBoneChain): Vector3 {
  worldPosition(world, chain.start, origin);
  worldPosition(world, chain.middle, upper);
  worldPosition(world, chain.end, lower).sub(upper);
  upper.sub(origin);
  out.fromArray(chain.hinge).applyQuaternion(worldRotation(world, chain.start, frame));
  across.crossVectors(upper, lower).divideScalar(upper.length() * lower.length() || 1);
  across.addScaledVector(out, HINGE_WEIGHT - Math.min(0, across.dot(out)));
  return out.copy(across).normalize();
}

/** A chain's middle joint. Bent by an angle, the chain's span squared is `base + range × cos angle`. */
export interface Bend {
  /** In radians from straight, and negative past it. */
  angle: number;
  base: number;
  range: number;
}

/** Writes how the middle joint is bent, and the `axis` that it bends about. */
export function findBend(out: Bend, axis: Vector3, world: World, chain: TwoBoneChain): Bend {
  findHinge(axis, world, chain);
  const along = upper.dot(axis) * lower.dot(axis);
  const cos = upper.dot(lower) - along;
  const sin = across.crossVectors(upper, lower).dot(axis);
  out.angle = Math.atan2(sin, cos);
  out.base = upper.lengthSq() + lower.lengthSq() + 2 * along;
  out.range = 2 * Math.hypot(cos, sin);
  return out;
}

/** The forward bend at which a chain spans `distance`, or comes nearest to it. */
export function angleToSpan({ base, range }: Bend, distance: number): number {
  return Math.acos(clamp((distance ** 2 - base) / (range || 1), -1, 1));
}

/** Turns a node by a rotation in world space, as its parents stood in `world`. */
export function turnInWorld(
  pose: Pose,
  rig: Rig,
  world: World,
  node: number,
  turn: Quaternion,
): void {
  worldRotation(world, parentEntry(rig, node), frame);
  change.copy(frame).invert().multiply(turn).multiply(frame);
  local
    .fromArray(pose.rotations, 4 * node)
    .premultiply(change)
    .normalize()
    .toArray(pose.rotations, 4 * node);
}
