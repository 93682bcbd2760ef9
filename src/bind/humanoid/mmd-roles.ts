import { plainName } from '../../rig/mmd/names';
import type { Rig } from '../../rig/rig';
import { FINGERS, isRole, type Role, type Roles, SIDES, type SidedPart } from '../../rig/roles';
import { assign } from './tree';

const TRUNK: [string, Role][] = [
  ['下半身', 'hips'],
  ['上半身', 'spine'],
  ['上半身2', 'chest'],
  ['上半身3', 'upperChest'],
  ['首', 'neck'],
  ['頭', 'head'],
];

const SIDED: [string, SidedPart][] = [
  ['目', 'Eye'],
  ['肩', 'Shoulder'],
  ['腕', 'UpperArm'],
  ['ひじ', 'LowerArm'],
  ['肘', 'LowerArm'],
  ['手首', 'Hand'],
  ['足', 'UpperLeg'],
  ['ひざ', 'LowerLeg'],
  ['膝', 'LowerLeg'],
  ['足首', 'Foot'],
  ['つま先', 'Toes'],
  ...['親指', '人指', '中指', '薬指', '小指'].flatMap((finger, f) =>
    FINGERS[f].map((part, joint): [string, SidedPart] => [finger + (joint + Math.sign(f)), part]),
  ),
];

const ROLE_BY_NAME = new Map<string, string>([
  ...TRUNK,
  ...SIDED.flatMap(([name, part]): [string, string][] => [
    [`左${name}`, `left${part}`],
    [`右${name}`, `right${part}`],
  ]),
]);

/** A name in MMD's own spelling, with narrow digits. Blender's tools write 左腕 as `腕.L`. */
export function mmdName(name: string): string {
  return plainName(name)
    .replace(/^(.*)[._]L$/, '左$1')
    .replace(/^(.*)[._]R$/, '右$1')
    .replace(/人差し?指/, '人指');
}

/** The bones that a leg's mesh follows, on a model that has them. */
const D_BONES: [string, SidedPart][] = [
  ['足D', 'UpperLeg'],
  ['ひざD', 'LowerLeg'],
  ['足首D', 'Foot'],
  ['足先EX', 'Toes'],
];

/**
 * Roles for MMD's standard bone names. The legs are the FK bones, which the D bones copy. A model
 * that was converted to another format has lost that link, so there the legs are the D bones.
 */
export function mmdRoles(rig: Rig): Roles {
  const roles: Roles = {};
  for (const node of rig.bones) {
    const role = ROLE_BY_NAME.get(mmdName(rig.nodes[node].name));
    if (role && isRole(role)) roles[role] ??= node;
  }
  if (rig.kind === 'skeleton' && !rig.mmd) {
    const named = new Map(rig.bones.map((node) => [mmdName(rig.nodes[node].name), node]));
    for (const side of SIDES) {
      const nodes = D_BONES.map(([name]) => named.get((side === 'left' ? '左' : '右') + name));
      if (nodes.slice(0, 3).includes(undefined)) continue;
      const leg = D_BONES.map(([, part]): Role => `${side}${part}`);
      for (const role of leg) delete roles[role];
      assign(roles, leg, nodes);
    }
  }
  // Some models put 上半身3 between the other two.
  const { chest, upperChest } = roles;
  if (chest !== undefined && upperChest !== undefined && rig.nodes[chest].parent === upperChest) {
    return { ...roles, chest: upperChest, upperChest: chest };
  }
  return roles;
}
