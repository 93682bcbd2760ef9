import { Quaternion, type Vector3 } from 'three';
import type { BodyPart } from '../../rig/body-shape';
import { clamp, DEGREE, lerp, smoothstep } from '../../rig/math';
import type { Rig } from '../../rig/rig';
import { type World, worldPosition, worldRotation } from '../../rig/world';
import type { LimbPoints } from './bend';
import { farness, lengthOf } from './span';

/** An elbow can circle about the line from shoulder to wrist without moving the hand. This places it. */

/** With the hand this many arm lengths from where the motion has it, the motion says nothing of the elbow. */
const UNRELATED = 0.7;
/** How far a relaxed elbow points out to the side, for each unit that it points down. */
const SPLAY = 0.8;

/** In arm lengths: the clearance at which an arm starts to swivel, and over how much it takes hold. */
const CLEARANCE = 0.12;
const BAND = 0.1;
/** An elbow on a smaller circle than the first gains nothing by going round it. */
const CIRCLE = [0.07, 0.2];
/** Points along the forearm, from the elbow. Nearer the wrist, the pin decides. */
const PROBES = [0, 0.3, 0.6];
const STEPS = 16;
/** A turn this near to half a circle could go either way round, and so is not made. */
const UNDECIDED = 40 * DEGREE;

export function trunkOf({ shape }: Rig): BodyPart[] {
  const roles = ['hips', 'spine', 'chest', 'upperChest'];
  return shape?.parts.filter(({ role, isSkirt }) => roles.includes(role) && !isSkirt) ?? [];
}

/**
 * The turn in world space that relaxes the elbow of `arm`, and keeps it clear of `trunk`. `free` is
 * the arm as the motion had it, and an arm whose hand is still there is left alone.
 */
export function swivel(
  trunk: readonly BodyPart[],
  world: World,
  arm: LimbPoints,
  free: LimbPoints,
): Quaternion {
  const relaxing = relax(arm, unrelatedness(free, arm.end));
  const middle = arm.middle.clone().sub(arm.start).applyQuaternion(relaxing).add(arm.start);
  return clear(trunk, world, { ...arm, middle }, free).multiply(relaxing);
}

/** From 0 to 1, as `goal` gets so far from the hand that the arm's own pose is no guide. */
export function unrelatedness(free: LimbPoints, goal: Vector3): number {
  return ramp(free.end.distanceTo(goal), 0, UNRELATED * lengthOf(free) || 1);
}

/** The middle of the space that an arm can swing through. */
export function openSide({ forward, outward }: LimbPoints): Vector3 {
  return forward.clone().add(outward).normalize();
}

/** Turns the elbow by `share` of the way to where it would hang, which depends on the hand alone. */
function relax(arm: LimbPoints, share: number): Quaternion {
  const { start, middle, end, forward, outward, down } = arm;
  const axis = end.clone().sub(start).normalize();
  const spoke = middle.clone().sub(start).projectOnPlane(axis).normalize();
  const hanging = outward.clone().sub(forward).setLength(SPLAY).add(down).normalize();
  hanging.applyQuaternion(new Quaternion().setFromUnitVectors(openSide(arm), axis));
  const radians = angleAbout(axis, spoke, spoke.clone().lerp(hanging, share));
  return new Quaternion().setFromAxisAngle(axis, radians);
}

/** Takes the elbow round until the forearm is clear, or no closer to the trunk than `free` is. */
function clear(
  trunk: readonly BodyPart[],
  world: World,
  arm: LimbPoints,
  free: LimbPoints,
): Quaternion {
  const { start, middle, end, forward, outward, down } = arm;
  if (trunk.length === 0) return new Quaternion();
  const length = lengthOf(arm);
  const distanceTo = distancesFrom(trunk, world);
  const clearanceOf = (elbow: Vector3, wrist: Vector3): number =>
    Math.min(...PROBES.map((share) => distanceTo(elbow.clone().lerp(wrist, share)))) / length;
  const own = Math.min(CLEARANCE, clearanceOf(free.middle, free.end));
  const needed = lerp(own, CLEARANCE, farness(free, end));

  const axis = end.clone().sub(start).normalize();
  const spoke = middle.clone().sub(start).projectOnPlane(axis);
  const centre = middle.clone().sub(spoke);
  // The way out is to the side, and to whichever of front and back the arm is on. It passes below.
  const depth = centre.clone().sub(start).dot(forward) / (CLEARANCE * length);
  const away = outward
    .clone()
    .addScaledVector(forward, clamp(depth, -1, 1))
    .normalize();
  const below = away.clone().add(down);
  const turns = [angleAbout(axis, spoke, below), angleAbout(axis, below, away)];
  const widest =
    (turns[0] + turns[1]) *
    ramp(Math.PI - Math.max(...turns.map(Math.abs)), 0, UNDECIDED) *
    ramp(spoke.length() / length, CIRCLE[0], CIRCLE[1]);

  // Each step counts for as much as the way has been blocked so far, which keeps the sum continuous.
  let [steps, blocked] = [0, 1];
  for (let step = 0; step < STEPS && blocked > 0; step++) {
    const elbow = spoke
      .clone()
      .applyAxisAngle(axis, (widest * step) / STEPS)
      .add(centre);
    blocked = Math.min(blocked, ramp(needed - clearanceOf(elbow, end), 0, BAND));
    steps += blocked;
  }
  return new Quaternion().setFromAxisAngle(axis, (widest * steps) / STEPS);
}

/** Returns a function that gives about how far a point is outside the nearest part, in metres. */
function distancesFrom(parts: readonly BodyPart[], world: World): (point: Vector3) => number {
  const placed = parts.map(({ node, planes }) => ({
    planes,
    origin: worldPosition(world, node),
    toOwn: worldRotation(world, node).invert(),
  }));
  return (point) =>
    placed.reduce((least, { planes, origin, toOwn }) => {
      const { x, y, z } = point.clone().sub(origin).applyQuaternion(toOwn);
      let height = -Infinity;
      for (let o = 0; o < planes.length; o += 4)
        height = Math.max(
          height,
          planes[o] * x + planes[o + 1] * y + planes[o + 2] * z - planes[o + 3],
        );
      return Math.min(least, height);
    }, Infinity);
}

function angleAbout(axis: Vector3, from: Vector3, to: Vector3): number {
  const cosine = from.dot(to) - from.dot(axis) * to.dot(axis);
  return Math.atan2(from.clone().cross(to).dot(axis), cosine);
}

function ramp(value: number, from: number, to: number): number {
  return smoothstep(clamp((value - from) / (to - from), 0, 1));
}
