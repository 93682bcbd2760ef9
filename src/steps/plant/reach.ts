import { Vector3 } from 'three';
import { HEEL, type Leg } from '../../rig/legs';
import { lerp } from '../../rig/math';
import { type World, worldPosition, worldRotation } from '../../rig/world';
import { findHinge } from '../../solve/two-bone';
import { chainOfLeg } from './solve-leg';

/** One leg on one frame of the grid, with no planting. */
export interface UnplantedLeg {
  hip: Vector3;
  knee: Vector3;
  /** By part. */
  points: Vector3[];
  /** The axis that the knee bends about. */
  hinge: Vector3;
  /** The length of the thigh, that of thigh plus shin, and the `easyReach`. */
  thigh: number;
  length: number;
  reach: number;
}

const scratch = new Vector3();

/** A planted leg may use up this share of what its knee had to give. More would snap it straight. */
const SLACK = 0.35;
/** Up to this share of its length, a leg is bent enough for that not to matter. */
const WELL_BENT = 0.96;

export function unplantedLeg(world: World, leg: Leg): UnplantedLeg {
  const [hip, knee, heel] = [leg.hip, leg.knee, leg.ankle].map((n) => worldPosition(world, n));
  const ball = new Vector3(...leg.toBall)
    .applyQuaternion(worldRotation(world, leg.ankle))
    .add(heel);
  const thigh = hip.distanceTo(knee);
  const length = thigh + knee.distanceTo(heel);
  const reach = easyReach(hip.distanceTo(heel), length);
  const hinge = findHinge(new Vector3(), world, chainOfLeg(leg));
  return { hip, knee, points: [heel, ball], hinge, thigh, length, reach };
}

/** How far a leg of `length` may reach, whose ankle is `unplanted` from its hip before planting. */
export function easyReach(unplanted: number, length: number): number {
  return Math.max(lerp(unplanted, length, SLACK), WELL_BENT * length);
}

/** How much too far the ankle is from the hip once it has been moved by `shift`. Negative if it is not. */
export function overreach({ hip, points, reach }: UnplantedLeg, shift: Vector3): number {
  return scratch.addVectors(points[HEEL], shift).distanceTo(hip) - reach;
}

/** How far the body has to come down to make up for any `overreach`. */
export function dropToReach({ hip, points, reach }: UnplantedLeg, shift: Vector3): number {
  const { x, y, z } = scratch.copy(hip).sub(points[HEEL]).sub(shift);
  const across = Math.sqrt(x * x + z * z);
  // Beyond any reach it goes on growing, so that the nearer of two such spots is still the better.
  return Math.max(0, y + (across < reach ? -Math.sqrt(reach ** 2 - across ** 2) : across - reach));
}
