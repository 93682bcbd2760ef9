import { type Text, text } from '../../base/text';
import type { MaskEntry } from '../../rig/mask';
import type { Rig } from '../../rig/rig';
import { FINGERS, isRole, type Role, roleEntries, type SidedPart } from '../../rig/roles';
import { say, t } from './language';

const PARTS: Partial<Record<Role | SidedPart, Text>> = {
  hips: text`Hips`,
  spine: text`Spine`,
  chest: text`Chest`,
  upperChest: text`Upper chest`,
  neck: text`Neck`,
  head: text`Head`,
  jaw: text`Jaw`,
  Eye: text`eye`,
  Shoulder: text`shoulder`,
  UpperArm: text`upper arm`,
  LowerArm: text`forearm`,
  Hand: text`hand`,
  UpperLeg: text`thigh`,
  LowerLeg: text`shin`,
  Foot: text`foot`,
  Toes: text`toes`,
  ...Object.fromEntries(
    [1, 2, 3].flatMap((joint) =>
      [
        text`thumb ${joint}`,
        text`index finger ${joint}`,
        text`middle finger ${joint}`,
        text`ring finger ${joint}`,
        text`little finger ${joint}`,
      ].map((name, finger) => [FINGERS[finger][joint - 1], name]),
    ),
  ),
};

/** A role in everyday words, such as "Left forearm". */
export function roleName(role: Role): Text {
  const part = PARTS[role.replace(/^(left|right)/, '') as Role | SidedPart] ?? text`${role}`;
  if (role.startsWith('left')) return text`Left ${part}`;
  return role.startsWith('right') ? text`Right ${part}` : part;
}

/** The fifteen bones that VRM requires. Retargeting needs all of them. */
export function isEssential(role: Role): boolean {
  return /^(hips|spine|head)$|(Arm|Hand|Leg|Foot)$/.test(role);
}

/** A bone as a project names it, for the user: a role in everyday words, a name, or "Bone 12". */
export function boneName(entry: MaskEntry): string {
  if (typeof entry === 'number' || /^\d+$/.test(entry)) return t`Bone ${entry}`;
  return isRole(entry) ? say(roleName(entry)) : entry;
}

/** A bone's number, its name in the file and its role, as far as it has them. */
export function namesOfBone(rig: Rig, node: number): string[] {
  const role = roleEntries(rig.roles).find(([, each]) => each === node)?.[0];
  const number = t`Bone ${rig.bones.indexOf(node) + 1}`;
  return [...new Set([number, rig.nodes[node]?.name, role ? boneName(role) : ''])].filter(Boolean);
}
