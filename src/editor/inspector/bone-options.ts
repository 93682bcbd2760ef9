import { entryFor } from '../../project/edits/mask';
import { findBone, type MaskEntry } from '../../rig/mask';
import { listBones, type Rig } from '../../rig/rig';
import { ROLES } from '../../rig/roles';
import type { Option } from '../fields/SelectField';
import { boneName } from '../locale/bone-names';

export interface BoneChoice {
  /** For a `SelectField`. The parts of the body come first. */
  options: Option<string>[];
  /** The option for an entry, if the rig has that bone. */
  optionOf(entry: MaskEntry): string | undefined;
  /** The entry to write for an option. */
  entryOf(option: string): MaskEntry;
}

export function boneChoice(rig: Rig): BoneChoice {
  const bones = listBones(rig);
  const rank = ({ role }: (typeof bones)[number]): number =>
    role ? ROLES.indexOf(role) : ROLES.length;
  return {
    options: bones
      .toSorted((a, b) => rank(a) - rank(b))
      .map(({ node, number, name, role }) => ({
        value: String(node),
        label: boneName(role ?? (name || number)),
      })),
    optionOf: (entry) => findBone(rig, entry)?.toString(),
    entryOf: (option) => entryFor(rig, bones[rig.bones.indexOf(Number(option))]),
  };
}
