import { findBone, type MaskEntry } from '../../rig/mask';
import type { BoneInfo, Rig } from '../../rig/rig';
import { isRole } from '../../rig/roles';
import type { Id, Mask, Project } from '../schema';
import { findLayer } from './find';
import { updateLayer } from './layers';

export type MaskList = 'list' | 'notlist';

/** Changes part of a layer's mask. Empty fields are dropped, and so is an empty mask. */
export function updateMask(project: Project, id: Id, changes: Mask): Project {
  const { list, notlist, weights, face } = { ...findLayer(project, id)?.layer.mask, ...changes };
  const mask: Mask = {
    ...(list && { list }),
    ...(notlist?.length ? { notlist } : {}),
    ...(weights && Object.keys(weights).length > 0 && { weights }),
    ...(face !== undefined && { face }),
  };
  return updateLayer(project, id, { mask: Object.keys(mask).length > 0 ? mask : undefined });
}

/** The entries that name bones: those before a 0, and none after a leading -1. */
export function activeEntries(entries: readonly MaskEntry[] = []): MaskEntry[] {
  if (entries[0] === -1) return [];
  return entries.slice(0, entries.includes(0) ? entries.indexOf(0) : undefined);
}

/** The reference to a bone that best survives a change of model: its role, name or number. */
export function entryFor(rig: Rig, { role, name, number }: BoneInfo): MaskEntry {
  if (role) return role;
  const namesakes = rig.bones.filter((node) => rig.nodes[node].name === name).length;
  return namesakes === 1 && name !== '' && !isRole(name) ? name : number;
}

/**
 * The changes that toggle a bone in one list, and remove it from the other. Removing the last
 * `list` entry removes the list, which selects all bones again.
 */
export function toggleMark(rig: Rig, mask: Mask, bone: BoneInfo, which: MaskList): Mask {
  const isBone = (entry: MaskEntry): boolean => findBone(rig, entry) === bone.node;
  const changes: Mask = {};
  for (const key of ['list', 'notlist'] as const) {
    const entries = activeEntries(mask[key]);
    const others = entries.filter((entry) => !isBone(entry));
    if (others.length < entries.length) changes[key] = others.length > 0 ? others : undefined;
    else if (key === which) changes[key] = [...entries, entryFor(rig, bone)];
  }
  return changes;
}

/** The changes that set the weight of a bone's subtree. With undefined, it inherits again. */
export function soften(rig: Rig, mask: Mask, bone: BoneInfo, weight: number | undefined): Mask {
  const others = Object.entries(mask.weights ?? {}).filter(
    ([entry]) => findBone(rig, entry) !== bone.node,
  );
  const own = weight === undefined ? [] : [[String(entryFor(rig, bone)), weight] as const];
  return { weights: Object.fromEntries([...others, ...own]) };
}
