import { ancestors, type Rig } from '../rig';
import { roleEntries, type Side } from '../roles';
import { plainName } from './names';

/** An IK goal that places part of a leg. No subtree of the leg holds it. */
export interface LegGoal {
  node: number;
  side: Side;
  /** `ankle` for 足ＩＫ, which bends the leg; `toe` for つま先ＩＫ, which aims the foot. */
  part: 'ankle' | 'toe';
  /** The bones that it turns, nearest the foot first. */
  links: number[];
  /** The bones above it that exist only to move it, such as 足IK親. */
  handles: number[];
}

const LEG_GOAL = /^[左右](足|つま先)IK$/;
const GOAL_HANDLE = /^[左右]足IK親$/;
const LEG_BONE = /^[左右](足|ひざ|膝|足首)$/;
const LEG_ROLE = /(Leg|Foot)$/;
const ARM_BONE = /^[左右](腕|ひじ|肘|手首)$/;
const ARM_ROLE = /(Arm|Hand)$/;
const BODY_BONE = /^[上下]半身$/;
const BODY_ROLE = /^(hips|spine)$/;

/** The goals of a rig's leg and toe IK, known by their names or by the bones that they turn. */
export function legGoals(rig: Rig): LegGoal[] {
  const legs = findBones(rig, LEG_BONE, LEG_ROLE);
  const named = findBones(rig, LEG_GOAL);
  const handles = findBones(rig, GOAL_HANDLE);
  return (rig.mmd?.bones ?? []).flatMap(({ ik }, node): LegGoal[] => {
    const links = ik?.links.map((link) => link.node) ?? [];
    const label = [node, ...links].map((at) => named.get(at) ?? legs.get(at)).find(Boolean);
    if (!ik || !label) return [];
    return [
      {
        node,
        side: /^(左|left)/.test(label) ? 'left' : 'right',
        part: /つま先|足首|Foot/.test(label) ? 'toe' : 'ankle',
        links,
        handles: ancestors(rig, node).filter((above) => handles.has(above)),
      },
    ];
  });
}

/**
 * The goals that belong to a motion: those of the legs, any that turns an arm, and any that does
 * not hang from the body. They are solved before blending, because afterwards they would pin the
 * limbs of a motion that knows nothing of them. The rest are the model's own helpers.
 */
export function motionGoals(rig: Rig): Set<number> {
  const goals = new Set(legGoals(rig).map(({ node }) => node));
  const arms = findBones(rig, ARM_BONE, ARM_ROLE);
  const body = findBones(rig, BODY_BONE, BODY_ROLE);
  for (const [node, { ik }] of (rig.mmd?.bones ?? []).entries()) {
    if (!ik) continue;
    const above = ancestors(rig, node);
    // With no known torso, the body is whatever carries the chain, short of the root.
    const carriers = body.size > 0 ? [...body.keys()] : ancestors(rig, ik.effector).slice(0, -1);
    const hangsFromBody = carriers.some((carrier) => above.includes(carrier));
    if (!hangsFromBody || ik.links.some((link) => arms.has(link.node))) goals.add(node);
  }
  return goals;
}

/** The nodes with a matching name or role, each with the word that matched. */
function findBones(rig: Rig, name: RegExp, role?: RegExp): Map<number, string> {
  const names = rig.nodes.map((bone, node) => [node, plainName(bone.name)] as const);
  const roles = roleEntries(rig.roles).map(([word, node]) => [node, word] as const);
  return new Map<number, string>([
    ...roles.filter(([, word]) => role?.test(word)),
    ...names.filter(([, word]) => name.test(word)),
  ]);
}
