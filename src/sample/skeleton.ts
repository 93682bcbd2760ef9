import { Vector3 } from 'three';
import type { Vec3 } from '../rig/math';
import { FINGERS, isRole, parentRole, ROLES, type Role, type SidedPart } from '../rig/roles';

/**
 * The mannequin's joints in its T-pose: metres, facing +Z, its left at +X. No bone has a rest
 * rotation, so a rotation means the same in the model and in its motion files.
 */

export const PONYTAIL = ['tail1', 'tail2', 'tail3', 'tail4', 'tail5', 'tailEnd'] as const;

export type HumanBone = Exclude<Role, 'jaw'>;
export type Bone = HumanBone | (typeof PONYTAIL)[number];

export const HUMAN_BONES = ROLES.filter((role) => role !== 'jaw');
/** Parents first. A bone's index here is its node and its joint index in the files. */
export const BONES: readonly Bone[] = [...HUMAN_BONES, ...PONYTAIL];

const CENTRE: Record<Exclude<Bone, `left${string}` | `right${string}`>, Vec3> = {
  hips: [0, 0.9, 0],
  spine: [0, 0.98, 0],
  chest: [0, 1.08, 0],
  upperChest: [0, 1.18, -0.005],
  neck: [0, 1.325, -0.012],
  head: [0, 1.4, -0.008],
  tail1: [0, 1.585, -0.115],
  tail2: [0, 1.585, -0.18],
  tail3: [0, 1.515, -0.215],
  tail4: [0, 1.43, -0.212],
  tail5: [0, 1.345, -0.197],
  tailEnd: [0, 1.25, -0.205],
};

const LEFT: Record<SidedPart, Vec3> = {
  Eye: [0.012, 1.476, 0.028],
  UpperLeg: [0.076, 0.85, 0],
  LowerLeg: [0.076, 0.475, 0.006],
  Foot: [0.076, 0.09, -0.01],
  Toes: [0.076, 0.012, 0.095],
  Shoulder: [0.025, 1.285, -0.01],
  UpperArm: [0.135, 1.275, -0.01],
  LowerArm: [0.38, 1.275, -0.01],
  Hand: [0.6, 1.275, -0.01],
  ThumbMetacarpal: [0.616, 1.27, 0.006],
  ThumbProximal: [0.642, 1.265, 0.032],
  ThumbDistal: [0.662, 1.263, 0.051],
  IndexProximal: [0.682, 1.276, 0.016],
  IndexIntermediate: [0.714, 1.276, 0.02],
  IndexDistal: [0.735, 1.276, 0.0226],
  MiddleProximal: [0.685, 1.277, -0.003],
  MiddleIntermediate: [0.72, 1.277, -0.003],
  MiddleDistal: [0.743, 1.277, -0.003],
  RingProximal: [0.682, 1.276, -0.0215],
  RingIntermediate: [0.714, 1.276, -0.025],
  RingDistal: [0.735, 1.276, -0.0273],
  LittleProximal: [0.676, 1.274, -0.038],
  LittleIntermediate: [0.701, 1.274, -0.045],
  LittleDistal: [0.718, 1.274, -0.0498],
};

/** The left hand's fingers, thumb first, each from the wrist outwards. */
export const LEFT_FINGERS = FINGERS.map((parts) => parts.map((part): Bone => `left${part}`));

/** Where a joint is at rest, in the model's space. */
export function restPosition(bone: Bone): Vector3 {
  if (bone in CENTRE) return new Vector3(...CENTRE[bone as keyof typeof CENTRE]);
  const [x, y, z] = LEFT[bone.replace(/^(left|right)/, '') as SidedPart];
  return new Vector3(bone.startsWith('left') ? x : -x, y, z);
}

export function parentBone(bone: Bone): Bone | undefined {
  if (isRole(bone)) return parentRole(bone) as HumanBone | undefined;
  return PONYTAIL[PONYTAIL.indexOf(bone) - 1] ?? 'head';
}

/** A joint's rest position relative to its parent. */
export function restOffset(bone: Bone): Vector3 {
  const parent = parentBone(bone);
  return parent ? restPosition(bone).sub(restPosition(parent)) : restPosition(bone);
}

/** The right-side counterpart of a left bone. Any other bone is returned unchanged. */
export function rightTwin(bone: Bone): Bone {
  return bone.replace(/^left/, 'right') as Bone;
}
