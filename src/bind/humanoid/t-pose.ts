import { Quaternion, Vector3 } from 'three';
import { DEGREE, quantile } from '../../rig/math';
import type { Rig } from '../../rig/rig';
import { parentRole, ROLES, type Role, roleEntries, type Side } from '../../rig/roles';
import { type World, worldPosition, worldRotation } from '../../rig/world';
import { boneVector, hipAxis, legLength, sideOfRole, tipNodes, trunkAxis } from './body';
import { isWholeBody } from './find-roles';
import {
  align,
  FORWARD,
  LEFT,
  meanRotation,
  nearestAxis,
  snapToAxes,
  swing,
  TINY,
  UP,
} from './orient';
import { presentParent } from './tree';

/** The poses from which a body's T-pose is worked out. */
export interface PoseEvidence {
  /** One pose that stands straight, or else as many poses as the file has. */
  worlds: World[];
  isStraight: boolean;
  /** Poses from the file's motion, sampled on first use. */
  motion(): World[];
  /** The T-pose of those roles for which a known skeleton gives it. */
  known?: TPose;
}

export type TPose = Partial<Record<Role, Quaternion>>;

interface Job extends PoseEvidence {
  rig: Rig;
  found: TPose;
  /** Whether the rigger laid the bones along their own axes, which then show the neutral pose. */
  isAxisAligned: boolean;
}

/** Where a role's bone points in the T-pose, for the limbs and fingers. */
export function tPoseDirection(role: Role): Vector3 | undefined {
  const outward = sideOfRole(role) === 'left' ? 1 : -1;
  if (role.endsWith('Leg')) return new Vector3(0, -1, 0);
  if (role.includes('Thumb')) return new Vector3(outward, 0, 1).normalize();
  return /(Arm|Hand|Proximal|Intermediate|Distal)$/.test(role)
    ? new Vector3(outward, 0, 0)
    : undefined;
}

/**
 * The world rotation of each role when the body faces +Z with its limbs straight, palms down and
 * soles flat. Each bone starts as the evidence has it on its parent, and is then corrected.
 */
export function findTPose(rig: Rig, evidence: PoseEvidence): TPose {
  const job: Job = { ...evidence, rig, found: {}, isAxisAligned: false };
  const spine = localBone(job, 'spine');
  job.isAxisAligned = !job.isStraight && spine.angleTo(nearestAxis(spine)) < 15 * DEGREE;
  for (const [role] of roleEntries(rig.roles)) job.found[role] = place(job, role);
  return job.found;
}

function place(job: Job, role: Role): Quaternion {
  const carried = onParent(job, role, job.worlds);
  const side = sideOfRole(role);
  const direction = tPoseDirection(role);
  const known = job.known?.[role];
  if (known)
    return direction && !role.endsWith('Hand')
      ? swing(known, localBone(job, role), direction)
      : known;
  if (role === 'hips') return isWholeBody(job.rig.roles) ? placeHips(job, carried) : carried;
  if (side && role.endsWith('Foot')) return placeFoot(job, side, carried);
  if (side && role.endsWith('Toes') && !job.isStraight) {
    return onParent(job, role, plantedWorlds(job.rig, job.worlds, side) ?? job.worlds);
  }
  if (!side || !direction) {
    const isTrunk = /^(spine|chest|upperChest|head)$/.test(role);
    return isTrunk && job.isAxisAligned ? snapToAxes(carried, 30 * DEGREE) : carried;
  }
  if (job.isAxisAligned && role.endsWith('Distal') && tipNodes(job.rig, role).length === 0) {
    // Nothing shows where it points, and its mean pose is as curled as the take's.
    return job.found[parentRole(role) ?? role]?.clone() ?? carried;
  }
  if (hasStrayTip(job, role, carried, direction)) return carried;
  if (role.endsWith('Hand')) return placeHand(job, side, carried, direction);
  const bone = localBone(job, role);
  let placed = swing(carried, bone, direction);
  if (/Upper(Arm|Leg)$/.test(role)) placed = turnToHinge(job, role, placed, direction);
  if (job.isAxisAligned && /Lower(Arm|Leg)$/.test(role)) {
    placed = swing(snapToAxes(placed, 40 * DEGREE), bone, direction);
  }
  return role.endsWith('LowerArm') ? turnPalmDown(job, side, placed, direction) : placed;
}

/** The only child of a hand or a fingertip may be a collider or a prop, and lie anywhere. */
function hasStrayTip(job: Job, role: Role, carried: Quaternion, direction: Vector3): boolean {
  if (!job.isStraight || /(Arm|Leg)$/.test(role)) return false;
  const joints = Object.values(job.rig.roles);
  if (tipNodes(job.rig, role).some((node) => joints.includes(node))) return false;
  return localBone(job, role).applyQuaternion(carried).angleTo(direction) > 45 * DEGREE;
}

function rotationOf({ rig }: Job, role: Role | undefined, world: World): Quaternion {
  const node = role && rig.roles[role];
  return node === undefined ? new Quaternion() : worldRotation(world, node);
}

/** Where `role` ends up if it keeps its usual rotation relative to `parent`. */
function onParent(
  job: Job,
  role: Role,
  worlds: World[],
  parent = presentParent(job.found, role),
): Quaternion {
  const relative = meanRotation(
    worlds.map((w) =>
      rotationOf(job, parent, w)
        .invert()
        .multiply(rotationOf(job, role, w)),
    ),
  );
  return relative.premultiply((parent && job.found[parent]) ?? new Quaternion());
}

/** The sum over `worlds` of a vector, as seen from a role's node. */
function inFrameOf(
  job: Job,
  role: Role,
  vector: (world: World) => Vector3,
  worlds = job.worlds,
): Vector3 {
  const sum = new Vector3();
  for (const w of worlds) sum.add(vector(w).applyQuaternion(rotationOf(job, role, w).invert()));
  return sum;
}

function localBone(job: Job, role: Role): Vector3 {
  const tips = tipNodes(job.rig, role);
  return inFrameOf(job, role, (world) => boneVector(job.rig, world, role, tips));
}

function placeHips(job: Job, carried: Quaternion): Quaternion {
  const left = inFrameOf(job, 'hips', (world) => hipAxis(job.rig, world));
  const up = inFrameOf(job, 'hips', (world) => trunkAxis(job.rig, world));
  const isUpright = up.clone().applyQuaternion(carried).angleTo(UP) < 35 * DEGREE;
  if (!job.isStraight || !isUpright) {
    const aligned = align(left, LEFT, up, UP) ?? carried;
    return job.isAxisAligned || job.isStraight ? snapToAxes(aligned, 20 * DEGREE) : aligned;
  }
  // Hip joints are seldom exactly opposite, so a small turn is not taken for a heading.
  const turned = align(UP.clone().applyQuaternion(carried.clone().invert()), UP, left, LEFT);
  return turned && turned.angleTo(carried) > 5 * DEGREE ? turned : carried;
}

/** Rolls an upper arm until its elbow bends forwards, or a thigh until its knee bends back. */
function turnToHinge(job: Job, role: Role, placed: Quaternion, direction: Vector3): Quaternion {
  const { rig } = job;
  const lower = ROLES.find((other) => parentRole(other) === role) ?? role;
  const [upperTips, lowerTips] = [tipNodes(rig, role), tipNodes(rig, lower)];
  let widest = 0;
  const hinge = inFrameOf(job, role, (world) => {
    const a = boneVector(rig, world, role, upperTips).normalize();
    const b = boneVector(rig, world, lower, lowerTips).normalize();
    const bend = b.length() < TINY ? 0 : a.angleTo(b);
    widest = Math.max(widest, bend);
    return a.cross(b).multiplyScalar(bend * bend);
  });
  const axis = direction.clone().cross(FORWARD);
  const hinged = align(
    localBone(job, role),
    direction,
    hinge,
    role.endsWith('Leg') ? axis.negate() : axis,
  );
  if (!hinged || widest < 15 * DEGREE) return placed;
  // A slight bend in a modelled pose may be styling in any direction, and a knee may be an animal's.
  const mostRoll = widest > 35 * DEGREE && role.endsWith('Arm') ? 120 : 40;
  return !job.isStraight || hinged.angleTo(placed) < mostRoll * DEGREE ? hinged : placed;
}

/** The hand as its knuckles show it: fingers outwards and the index in front. */
function handByKnuckles(job: Job, side: Side, direction: Vector3): Quaternion | undefined {
  const { roles } = job.rig;
  const index = roles[`${side}IndexProximal`];
  const last = roles[`${side}LittleProximal`] ?? roles[`${side}RingProximal`];
  if (index === undefined || last === undefined || !(`${side}Hand` in roles)) return undefined;
  const across = inFrameOf(job, `${side}Hand`, (world) =>
    worldPosition(world, index).sub(worldPosition(world, last)),
  );
  return align(localBone(job, `${side}Hand`), direction, across, FORWARD);
}

/** Where a model stands with its palms forwards, the turn is in its forearms and not its wrists. */
function turnPalmDown(job: Job, side: Side, forearm: Quaternion, direction: Vector3): Quaternion {
  const hand = job.isStraight && handByKnuckles(job, side, direction);
  if (!hand) return forearm;
  job.found[`${side}LowerArm`] = forearm;
  const carried = swing(
    onParent(job, `${side}Hand`, job.worlds),
    localBone(job, `${side}Hand`),
    direction,
  );
  if (hand.angleTo(carried) < 30 * DEGREE) return forearm;
  return hand.multiply(carried.invert()).multiply(forearm);
}

function placeHand(job: Job, side: Side, carried: Quaternion, direction: Vector3): Quaternion {
  const bone = localBone(job, `${side}Hand`);
  const measured = handByKnuckles(job, side, direction) ?? swing(carried, bone, direction);
  if (!job.isStraight) return job.isAxisAligned ? snapToAxes(measured, 35 * DEGREE) : measured;
  // Knuckles lie in an arch, so a hand that measures nearly flat is kept as it was modelled.
  return measured.angleTo(carried) < 25 * DEGREE ? carried : measured;
}

/** The poses in which one ankle is at its lowest, if it ever comes down as far as the other. */
function plantedWorlds(rig: Rig, worlds: World[], side: Side): World[] | undefined {
  const { leftFoot, rightFoot, [`${side}Foot` as const]: foot } = rig.roles;
  if (leftFoot === undefined || rightFoot === undefined || foot === undefined) return undefined;
  if (worlds.length === 0) return undefined;
  const heights = (node: number): number[] => worlds.map((world) => worldPosition(world, node).y);
  const lowest = Math.min(...heights(leftFoot), ...heights(rightFoot));
  const limit = Math.min(quantile(heights(foot), 0.2), lowest + 0.08 * legLength(rig, worlds[0]));
  const planted = worlds.filter((world) => worldPosition(world, foot).y <= limit);
  return planted.length > 0 ? planted : undefined;
}

function placeFoot(job: Job, side: Side, carried: Quaternion): Quaternion {
  const role: Role = `${side}Foot`;
  const [world] = job.worlds;
  if (job.isStraight) {
    // A model stands on flat feet however its legs are set. Capture skeletons with splayed legs
    // were never meant to stand so, and their feet tilt with the legs.
    const thigh = boneVector(job.rig, world, `${side}UpperLeg`).normalize();
    const isSplayed = Math.abs(thigh.dot(hipAxis(job.rig, world).normalize())) > 0.28;
    if (!isSplayed) return onParent(job, role, job.worlds, 'hips');
  }
  const planted = plantedWorlds(job.rig, job.isStraight ? job.motion() : job.worlds, side);
  if (!planted) return carried;
  const up = inFrameOf(job, role, () => UP.clone(), planted);
  const flat = align(up, UP, localBone(job, role), FORWARD) ?? swing(carried, up, UP);
  return flat.angleTo(carried) < 45 * DEGREE ? flat : carried;
}
