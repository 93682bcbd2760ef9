import { Vector3 } from 'three';
import { type Clip, sampleClip } from '../rig/clip';
import { createPose, type Pose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import { FINGERS, type Role, roleEntries, SIDES } from '../rig/roles';
import { createWorld, worldPosition } from '../rig/world';
import { createFollowerMover } from '../solve/followers';
import { createMmdFinisher } from '../solve/mmd/finish';

/** Compares the motion of two bodies, from the positions of their joints alone. */

export type Joints = Partial<Record<Role, Vector3>>;

export function jointsOf(rig: Rig, pose: Pose = createPose(rig)): Joints {
  const world = createWorld(rig, pose);
  return Object.fromEntries(
    roleEntries(rig.roles).map(([role, n]) => [role, worldPosition(world, n)]),
  );
}

/** The joints at each of `times`, with `clip` played straight from its tracks. */
export function playJoints(rig: Rig, clip: Clip, times: readonly number[]): Joints[] {
  const finisher = createMmdFinisher(rig);
  const moveFollowers = createFollowerMover(rig, rig.followers ?? []);
  return times.map((time) => {
    const pose = createPose(rig);
    sampleClip(pose, clip, time);
    moveFollowers(pose);
    finisher.beforePhysics(pose);
    return jointsOf(rig, pose);
  });
}

export const LIMBS = SIDES.flatMap((side): [Role, Role][] => [
  [`${side}UpperArm`, `${side}LowerArm`],
  [`${side}LowerArm`, `${side}Hand`],
  [`${side}UpperLeg`, `${side}LowerLeg`],
  [`${side}LowerLeg`, `${side}Foot`],
]);

export function between(joints: Joints, from: Role, to: Role): Vector3 | undefined {
  const start = joints[from];
  return start && joints[to]?.clone().sub(start);
}

export function degreesApart(a: Vector3 | undefined, b: Vector3 | undefined): number {
  return a && b ? (a.angleTo(b) * 180) / Math.PI : 0;
}

/** The largest angle between a limb of one body and the same limb of the other. */
export function limbDegrees(a: Joints, b: Joints): number {
  return Math.max(...LIMBS.map((limb) => degreesApart(between(a, ...limb), between(b, ...limb))));
}

/** The same for the bones of the fingers that both have. */
export function fingerDegrees(a: Joints, b: Joints): number {
  const bones = SIDES.flatMap((side) =>
    FINGERS.flatMap(([first, second, third]): [Role, Role][] => [
      [`${side}${first}`, `${side}${second}`],
      [`${side}${second}`, `${side}${third}`],
    ]),
  );
  return Math.max(...bones.map((bone) => degreesApart(between(a, ...bone), between(b, ...bone))));
}

function middle(joints: Joints, part: 'UpperLeg' | 'UpperArm'): Vector3 {
  return new Vector3().lerpVectors(
    joints[`left${part}`] ?? new Vector3(),
    joints[`right${part}`] ?? new Vector3(),
    0.5,
  );
}

export const pelvisOf = (joints: Joints): Vector3 => middle(joints, 'UpperLeg');

export const trunkOf = (joints: Joints): Vector3 =>
  middle(joints, 'UpperArm').sub(pelvisOf(joints));

export function legOf(joints: Joints): number {
  const bones = LIMBS.filter(([from]) => from.endsWith('Leg'));
  return bones.reduce((sum, bone) => sum + (between(joints, ...bone)?.length() ?? 0), 0) / 2;
}

export function lowerAnkle({ leftFoot, rightFoot }: Joints): number {
  return Math.min(leftFoot?.y ?? Number.NaN, rightFoot?.y ?? Number.NaN);
}

export function percentile(values: readonly number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.round((percent / 100) * (values.length - 1))];
}
