import type { Vector3 } from 'three';
import { type Text, text } from '../../base/text';
import { DEGREE } from '../../rig/math';
import { isWithin, type Rig } from '../../rig/rig';
import {
  isWithinRole,
  oppositeRole,
  parentRole,
  type Role,
  roleEntries,
  SIDES,
  type Side,
} from '../../rig/roles';
import type { Skinning } from '../../rig/skinning';
import { createWorld, type World, worldPosition } from '../../rig/world';
import { boneVector, hipAxis, legLength, tipNodes, trunkAxis } from './body';
import { TINY } from './orient';
import { classifyPose } from './rest-pose';

/** Sanity checks on a whole body's roles. They work in any unit and any axes. */

/** The code of each warning that a check gives. The bone map is the way to put it right. */
export const BODY_CHECK = 'body-check';

export const FAULTS = {
  limbs: text`An arm or a leg is out of proportion, so its joints may be on the wrong bones.`,
  joints: text`A joint of an arm or a leg does not carry the next, so it may be on the wrong bone.`,
  skin: text`An arm or a leg moves none of the mesh, so its joints may be on the wrong bones.`,
  sides: text`Its left arm is on the side of its right leg, so left and right may be mixed up.`,
  knees: text`Its knees bend backwards, so its bones may be matched wrongly.`,
  elbows: text`Its elbows bend backwards, so its bones may be matched wrongly.`,
  toes: text`Its toes point backwards, so its bones may be matched wrongly.`,
} satisfies Record<string, Text>;

export type BodyFault = keyof typeof FAULTS;

/** What a file shows of its body besides the skeleton. */
export interface BodyClues {
  /** Poses from its own motion. */
  motion: World[];
  skinning?: Skinning;
  /** The nodes that move a character's mesh, or that a motion turns. */
  used?: number[];
}

const LIMBS = SIDES.flatMap((side): [upper: Role, lower: Role][] => [
  [`${side}UpperArm`, `${side}LowerArm`],
  [`${side}UpperLeg`, `${side}LowerLeg`],
]);

/** A joint that is bent less than this may be locked a little past straight. */
const CLEAR_BEND = Math.sin(25 * DEGREE);
/** The two bones of a limb are never further than this from one length. */
const MOST_RATIO = 3.5;
/** Nor is a bone this much longer than the same bone on the other side. */
const MOST_SIDE_RATIO = 1.35;

export function checkBody(rig: Rig, { motion, skinning }: BodyClues): BodyFault[] {
  const rest = createWorld(rig);
  const worlds = classifyPose(rig, rest) === 'none' ? motion : [rest, ...motion];
  /** `vote` is above 0 for a pose that looks right, below for one that does not, and else 0. */
  const mostlyFails = (vote: (world: World) => number): boolean => {
    const votes = worlds.map(vote).filter(Boolean);
    return votes.filter((each) => each < 0).length > 0.8 * votes.length;
  };
  const onBothSides = (vote: (rig: Rig, world: World, side: Side) => number): boolean =>
    SIDES.every((side) => mostlyFails((world) => vote(rig, world, side)));
  const failed: Record<BodyFault, boolean> = {
    limbs: LIMBS.some((limb) => isOutOfProportion(rig, motion[0] ?? rest, limb)),
    joints: LIMBS.some((limb) => hasDeadEnd(rig, limb)),
    skin: LIMBS.some((limb) => skinning !== undefined && hasNoSkin(rig, rest, skinning, limb)),
    sides: mostlyFails((world) => shoulderLine(rig, world).dot(hipAxis(rig, world))),
    knees: onBothSides(kneeVote),
    elbows: onBothSides(elbowVote),
    toes: onBothSides(toeVote),
  };
  return (Object.keys(FAULTS) as BodyFault[]).filter((fault) => failed[fault]);
}

/** Whether the ankles stand under the floor, or higher than any shoe would lift them. */
export function isOffFloor({ stance }: Rig): boolean {
  if (!stance) return false;
  const ankleHeight = stance.pelvis[1] / stance.legMetres - 1;
  return ankleHeight < -0.25 || ankleHeight > 0.8;
}

function isOutOfProportion(rig: Rig, world: World, [upper, lower]: Role[]): boolean {
  const [a, b] = [upper, lower].map((role) => boneVector(rig, world, role).length());
  const hasEnd = tipNodes(rig, lower).some((tip) => Object.values(rig.roles).includes(tip));
  const opposite = boneVector(rig, world, oppositeRole(upper)).length();
  const isLopsided = a > MOST_SIDE_RATIO * opposite;
  return isLopsided || (hasEnd && Math.max(a, b) > MOST_RATIO * Math.min(a, b));
}

/** Whether a joint hangs childless from the limb's true chain, which goes on past it through another bone. */
function hasDeadEnd(rig: Rig, limb: Role[]): boolean {
  const joints = Object.values(rig.roles);
  return limb.some((role) => {
    const node = rig.roles[role] ?? 0;
    const next = roleEntries(rig.roles).find(([other]) => parentRole(other) === role)?.[1];
    if (next === undefined || rig.nodes.some(({ parent }) => parent === node)) return false;
    const link = rig.nodes[next].parent;
    const isOwn = roleEntries(rig.roles).every(
      ([other, held]) => !isWithin(rig, held, link) || isWithinRole(other, role),
    );
    const isBeside = isWithin(rig, link, rig.nodes[node].parent);
    return (
      link >= 0 &&
      !joints.includes(link) &&
      isOwn &&
      isBeside &&
      isWithin(rig, link, rig.roles.hips ?? 0)
    );
  });
}

/** Whether a limb carries no skin while another bone at its middle joint does, as with a control rig. */
function hasNoSkin(rig: Rig, rest: World, skinning: Skinning, limb: Role[]): boolean {
  const [upper = -1, lower = -1] = limb.map((role) => rig.roles[role]);
  const skinned = [...skinning.keys()];
  if (skinned.some((node) => isWithin(rig, node, upper) || isWithin(rig, node, lower)))
    return false;
  const joint = worldPosition(rest, lower);
  const reach = 0.05 * legLength(rig, rest);
  return skinned.some((node) => worldPosition(rest, node).distanceTo(joint) < reach);
}

function shoulderLine({ roles }: Rig, world: World): Vector3 {
  const [left, right] = SIDES.map((side) => worldPosition(world, roles[`${side}UpperArm`] ?? 0));
  return left.sub(right);
}

const clear = (sine: number): number => (Math.abs(sine) > CLEAR_BEND ? sine : 0);

/** The sine of the bend from one bone to the next, about the line through the hip joints. */
function bendOf(rig: Rig, world: World, from: Role, to: Role): number {
  const [a, b] = [from, to].map((role) => boneVector(rig, world, role).normalize());
  return clear(a.cross(b).dot(hipAxis(rig, world).normalize()));
}

function kneeVote(rig: Rig, world: World, side: Side): number {
  return bendOf(rig, world, `${side}UpperLeg`, `${side}LowerLeg`);
}

/** A foot's only bone may be a heel, so only toes and end sites count. */
function toeVote(rig: Rig, world: World, side: Side): number {
  const [tip] = tipNodes(rig, `${side}Foot`);
  const isToe = tip !== undefined && (tip === rig.roles[`${side}Toes`] || !rig.bones.includes(tip));
  return isToe ? -bendOf(rig, world, `${side}LowerLeg`, `${side}Foot`) : 0;
}

/** An arm can turn about its length, so only a forearm that bends straight back counts against it. */
function elbowVote(rig: Rig, world: World, side: Side): number {
  const upper = boneVector(rig, world, `${side}UpperArm`).normalize();
  const up = trunkAxis(rig, world).normalize();
  const lower = boneVector(rig, world, `${side}LowerArm`).normalize();
  const bend = upper.length() < TINY ? upper : lower.projectOnPlane(upper);
  if (!clear(bend.length()) || upper.dot(up) > 0.5) return 0;
  const forward = shoulderLine(rig, world).cross(up).normalize();
  return bend.normalize().dot(forward) < -0.7 ? -1 : 1;
}
