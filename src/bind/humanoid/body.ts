import { Vector3 } from 'three';
import { type Clip, sampleClip, type Track } from '../../rig/clip';
import { createPose } from '../../rig/pose';
import { childLists, type Rig } from '../../rig/rig';
import { FINGERS, parentRole, ROLES, type Role, SIDES, type Side } from '../../rig/roles';
import { createWorld, type World, worldPosition } from '../../rig/world';
import { nodesOf } from './tree';

/** Measurements of a humanoid in one pose. */

/** About the length of a grown person's thigh and shin. */
export const USUAL_LEG_METRES = 0.85;

const MOST_SAMPLES = 160;

/**
 * Poses spread over all of a file's body motion, leaving out calibration frames. Clips that hold
 * the body still count only if there are no others: Blender writes one for each action of each object.
 */
export function sampleWorlds(rig: Rig, clips: readonly Clip[], most = MOST_SAMPLES): World[] {
  const joints = new Set(Object.values(rig.roles));
  const posing = clips.filter(({ tracks }) => tracks.some((t) => t.channel === 'rotation'));
  const animated = posing.filter(({ tracks }) =>
    tracks.some((t) => joints.has(t.target) && turns(t)),
  );
  const moving = animated.length > 0 ? animated : posing;
  return moving.slice(0, most).flatMap((clip) => {
    const start = clip.calibrationSeconds ?? 0;
    const seconds = clip.durationSeconds - start;
    const count = Math.ceil(Math.min(most / moving.length, 1 + seconds * 60));
    return Array.from({ length: count }, (_, i) =>
      worldAt(rig, clip, start + (seconds * i) / Math.max(1, count - 1)),
    );
  });
}

export function turns({ channel, values, interpolation }: Track): boolean {
  const stride = interpolation === 'cubic' ? 12 : 4;
  return channel === 'rotation' && values.some((v, i) => Math.abs(v - values[i % stride]) > 1e-3);
}

export function worldAt(rig: Rig, clip: Clip, time: number): World {
  const pose = createPose(rig);
  sampleClip(pose, clip, time);
  return createWorld(rig, pose);
}

/** The mean position of `nodes`. */
export function centre(world: World, nodes: readonly number[]): Vector3 {
  const sum = new Vector3();
  for (const node of nodes) sum.add(worldPosition(world, node));
  return sum.divideScalar(Math.max(1, nodes.length));
}

export function sideOfRole(role: Role): Side | undefined {
  return SIDES.find((side) => role.startsWith(side));
}

/** The nodes whose centre a role's bone points at. Empty if nothing shows where it ends. */
export function tipNodes(rig: Rig, role: Role): number[] {
  const { roles } = rig;
  const side = sideOfRole(role);
  if (side && (role.endsWith('Hand') || (role.endsWith('LowerArm') && !(`${side}Hand` in roles)))) {
    const knuckles = FINGERS.slice(1).map(([first]): Role => `${side}${first}`);
    const middle = nodesOf(roles, [`${side}MiddleProximal`]);
    const nodes = middle.length > 0 ? middle : nodesOf(roles, knuckles);
    if (nodes.length > 0) return nodes;
  }
  const following = ROLES.find((other) => parentRole(other) === role);
  if (following && following in roles && !role.endsWith('Hand')) return nodesOf(roles, [following]);
  const children = childLists(rig.nodes)[roles[role] ?? -1] ?? [];
  return children.length === 1 ? children : [];
}

/** From a role's joint to its tip; zero if it has none. */
export function boneVector(
  rig: Rig,
  world: World,
  role: Role,
  tips = tipNodes(rig, role),
): Vector3 {
  const node = rig.roles[role];
  if (node === undefined || tips.length === 0) return new Vector3();
  return centre(world, tips).sub(worldPosition(world, node));
}

/** The nodes whose centre is the pelvis: the hip joints, or failing those the hips. */
export function pelvisNodes({ roles }: Rig): number[] {
  const joints = nodesOf(roles, ['leftUpperLeg', 'rightUpperLeg']);
  return joints.length === 2 ? joints : nodesOf(roles, ['hips']);
}

/** Thigh plus shin, as the mean of both sides; 0 without legs. */
export function legLength(rig: Rig, world: World): number {
  const lengths = SIDES.map((side) => {
    const thigh = boneVector(rig, world, `${side}UpperLeg`).length();
    return thigh + (boneVector(rig, world, `${side}LowerLeg`).length() || thigh);
  });
  return lengths.includes(0) ? 0 : (lengths[0] + lengths[1]) / 2;
}

/** From the right hip joint to the left. */
export function hipAxis({ roles }: Rig, world: World): Vector3 {
  const left = centre(world, nodesOf(roles, ['leftUpperLeg']));
  return left.sub(centre(world, nodesOf(roles, ['rightUpperLeg'])));
}

/** From the pelvis to between the shoulder joints. */
export function trunkAxis(rig: Rig, world: World): Vector3 {
  const shoulders = centre(world, nodesOf(rig.roles, ['leftUpperArm', 'rightUpperArm']));
  return shoulders.sub(centre(world, pelvisNodes(rig)));
}
