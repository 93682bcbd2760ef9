import { type Text, text } from '../../base/text';
import type { Role, Side } from '../../rig/roles';

/** The parts of a body that findings name. */

const ARM = ['UpperArm', 'Forearm', 'Hand'] as const;
const LEG = ['Thigh', 'Knee', 'Shin', 'Foot'] as const;

export type Part =
  'head' | 'chest' | 'hips' | 'skirt' | `${Side}${(typeof ARM | typeof LEG)[number]}`;

export const TRUNK: readonly Part[] = ['head', 'chest', 'hips'];

export function armParts(side: Side): Part[] {
  return ARM.map((part): Part => `${side}${part}`);
}

export function legParts(side: Side): Part[] {
  return LEG.map((part): Part => `${side}${part}`);
}

export function sideOfPart(part: Part): Side | undefined {
  return part.startsWith('left') ? 'left' : part.startsWith('right') ? 'right' : undefined;
}

export function otherSide(side: Side): Side {
  return side === 'left' ? 'right' : 'left';
}

export function oppositePart(part: Part): Part {
  const side = sideOfPart(part);
  return side ? (part.replace(side, otherSide(side)) as Part) : part;
}

export function isArmPart(part: Part): boolean {
  return ARM.some((each) => part.endsWith(each));
}

export function isFoot(part: Part): boolean {
  return part.endsWith('Foot');
}

/** No role is a knee: that is the flesh around the joint. */
export function partOfRole(role: Role): Part {
  if (role === 'hips') return role;
  if (/^(neck|head|jaw)$|Eye$/.test(role)) return 'head';
  if (/^(spine|chest|upperChest)$|Shoulder$/.test(role)) return 'chest';
  const side = role.startsWith('left') ? 'left' : 'right';
  if (role.endsWith('UpperArm')) return `${side}UpperArm`;
  if (role.endsWith('LowerArm')) return `${side}Forearm`;
  if (role.endsWith('UpperLeg')) return `${side}Thigh`;
  if (role.endsWith('LowerLeg')) return `${side}Shin`;
  return /(Foot|Toes)$/.test(role) ? `${side}Foot` : `${side}Hand`;
}

/** The shoulder or hip joint of the limb that a part is on. */
export function limbRoot(part: Part): Role | undefined {
  return sideOfPart(part) && rolesPlacing(part)[0];
}

/** The joints that do most to place a part on the body. */
export function rolesPlacing(part: Part): Role[] {
  const side = sideOfPart(part);
  if (!side) return [part === 'head' ? 'head' : part === 'chest' ? 'spine' : 'hips'];
  return isArmPart(part)
    ? [`${side}UpperArm`, `${side}LowerArm`]
    : [`${side}UpperLeg`, `${side}LowerLeg`];
}

export const PART_NAMES: Record<Part, Text> = {
  head: text`head`,
  chest: text`chest`,
  hips: text`pelvis`,
  skirt: text`skirt`,
  leftUpperArm: text`left upper arm`,
  leftForearm: text`left forearm`,
  leftHand: text`left hand`,
  leftThigh: text`left thigh`,
  leftKnee: text`left knee`,
  leftShin: text`left shin`,
  leftFoot: text`left foot`,
  rightUpperArm: text`right upper arm`,
  rightForearm: text`right forearm`,
  rightHand: text`right hand`,
  rightThigh: text`right thigh`,
  rightKnee: text`right knee`,
  rightShin: text`right shin`,
  rightFoot: text`right foot`,
};
