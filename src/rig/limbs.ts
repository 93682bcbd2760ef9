import type { Quaternion } from 'three';
import { bodyAxes } from './body-axes';
import { withFollowersAttached } from './followers';
import type { Grip } from './grip';
import { isWithin, type Rig } from './rig';
import type { Role } from './roles';

/** The ends of the four limbs. */
export const LIMB_ENDS = ['leftHand', 'rightHand', 'leftFoot', 'rightFoot'] as const;
export type LimbEnd = (typeof LIMB_ENDS)[number];

/** A node, and what takes body axes to its own. */
export type BoneFrame = Omit<Grip, 'offset'>;

/** An arm or a leg, as three joints. There may be other nodes between them. */
export interface LimbChain {
  role: LimbEnd;
  isArm: boolean;
  /** An arm's collarbone, if it has one. */
  collar?: number;
  start: number;
  middle: number;
  end: number;
  /** Whether the end does not hang from the limb, as on a rig that was made for IK. */
  isLoose: boolean;
  /** Takes body axes to the end's own. */
  axes: Quaternion;
  /** The bone that carries the hinge of the elbow or the knee: the first joint, or a twist bone. */
  hinged: BoneFrame;
  /** The part of the trunk that the limb hangs from. */
  trunk: BoneFrame;
  /** The nodes that move with the limb: 1 for its first joint and all beneath that. */
  carries: Uint8Array;
}

const known = new WeakMap<Rig, LimbChain[]>();

/** The limbs whose three joints all have their roles. */
export function limbsOf(rig: Rig): LimbChain[] {
  const limbs = known.get(rig) ?? LIMB_ENDS.flatMap((role) => findLimb(rig, role) ?? []);
  known.set(rig, limbs);
  return limbs;
}

/** The joints that bend the trunk above the hips, top first. */
export function spineOf({ roles }: Rig): number[] {
  return [roles.upperChest, roles.chest, roles.spine].flatMap((node) => node ?? []);
}

function findLimb(rig: Rig, role: LimbEnd): LimbChain | undefined {
  const side = role.startsWith('left') ? 'left' : 'right';
  const isArm = role.endsWith('Hand');
  const part = isArm ? 'Arm' : 'Leg';
  const joints: Role[] = [`${side}Upper${part}`, `${side}Lower${part}`, role];
  const [start, middle, end] = joints.map((joint) => rig.roles[joint]);
  if (start === undefined || middle === undefined || end === undefined) return undefined;
  const moving = withFollowersAttached(rig);
  if (!isWithin(moving, middle, start)) return undefined;

  const shoulder = isArm ? rig.roles[`${side}Shoulder`] : undefined;
  const collar = shoulder !== undefined && isWithin(moving, start, shoulder) ? shoulder : undefined;
  const axesOf = bodyAxes(rig);
  const frameOf = (node: number): BoneFrame => ({ node, axes: axesOf(node).invert() });
  const trunk = (isArm ? spineOf(rig).at(0) : undefined) ?? rig.roles.hips ?? start;
  return {
    role,
    isArm,
    collar,
    start,
    middle,
    end,
    isLoose: !isWithin(moving, end, middle),
    axes: axesOf(end).invert(),
    hinged: frameOf(moving.nodes[middle].parent),
    trunk: frameOf(trunk),
    carries: Uint8Array.from(rig.nodes.keys(), (node) =>
      Number(isWithin(moving, node, collar ?? start) || isWithin(moving, node, end)),
    ),
  };
}
