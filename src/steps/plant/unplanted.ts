import { Vector3 } from 'three';
import type { Leg } from '../../rig/legs';
import type { Pose } from '../../rig/pose';
import { type World, worldPosition } from '../../rig/world';
import { type Bend, findBend, type TwoBoneChain } from '../../solve/two-bone';
import { FootBones, type Sole } from './sole';

/** One leg on one frame of the grid, in world space, as it would be with no planting. */
export interface UnplantedLeg {
  hip: Vector3;
  knee: Vector3;
  /** By part. */
  points: [heel: Vector3, ball: Vector3];
  bones: FootBones;
  /** The knee, and the axis that it bends about. */
  bend: Bend;
  hinge: Vector3;
  thigh: number;
  shin: number;
  /** From the hip to the knee as `offsetOf` places it, which leaves out any bow to the side. */
  ownKnee: Vector3;
}

export function chainOfLeg({ hip, knee, ankle, hinge }: Leg): TwoBoneChain {
  return { start: hip, middle: knee, end: ankle, hinge };
}

/** `world` is that of `pose`. */
export function unplantedLeg(pose: Pose, world: World, leg: Leg, sole: Sole): UnplantedLeg {
  const hip = worldPosition(world, leg.hip);
  const ankle = worldPosition(world, leg.ankle);
  const bones = sole.read(new FootBones(), pose, world);
  const hinge = new Vector3();
  const knee = worldPosition(world, leg.knee);
  const bend = findBend({ angle: 0, base: 0, range: 0 }, hinge, world, chainOfLeg(leg));
  const [thigh, shin, span] = [
    hip.distanceTo(knee),
    knee.distanceTo(ankle),
    hip.distanceTo(ankle) || 1,
  ];
  const along = ankle.clone().sub(hip).divideScalar(span);
  const down = (thigh ** 2 - shin ** 2 + span ** 2) / (2 * span);
  const ahead = (thigh * shin * Math.sin(bend.angle)) / span;
  return {
    hip,
    knee,
    points: [ankle, new Vector3().fromArray(leg.toBall).applyQuaternion(bones.foot).add(ankle)],
    bones,
    bend,
    hinge,
    thigh,
    shin,
    ownKnee: offsetOf(new Vector3(), along, hinge, down, ahead),
  };
}

/** The bend that a leg keeps if it can. A knee that is past straight counts as straight. */
export function ownBend({ bend }: UnplantedLeg): number {
  return Math.max(0, bend.angle);
}

/** From the hip to the ankle, when the knee is bent by `angle`. */
export function spanOf({ bend }: UnplantedLeg, angle: number): number {
  return Math.sqrt(Math.max(0, bend.base + bend.range * Math.cos(angle)));
}

/** The offset that goes `down` a leg that points `along`, and `ahead` of it, the way its knee bends. */
export function offsetOf(
  out: Vector3,
  along: Vector3,
  hinge: Vector3,
  down: number,
  ahead: number,
): Vector3 {
  return out.crossVectors(along, hinge).multiplyScalar(ahead).addScaledVector(along, down);
}
