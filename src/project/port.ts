import { findBone, type MaskEntry } from '../core/mask';
import { isWithin, type Rig } from '../core/rig';
import { isRole, roleEntries } from '../core/roles';
import type { Character, Layer, Mask, Strip } from './schema';

/** Rewrites what was made for one model so that it means the same on another. */

/** A model's path, and its rig if it could be read. Without both rigs, bones are left as named. */
export interface Model {
  path: string;
  rig?: Rig;
}

type Rename = <T extends MaskEntry>(entry: T) => T | string;

/** A character as it should be written for the model `to`. */
export function portCharacter(character: Character, from: Model, to: Model): Character {
  const rename = renamer(from, to);
  const moved = <T extends { bone: MaskEntry }>(item: T): T => ({
    ...item,
    bone: rename(item.bone),
  });
  return {
    ...character,
    model: to.path,
    props: character.props.map(moved),
    springs: character.springs.map(moved),
    layers: portLayers(character.layers, from, to),
  };
}

/** Strips that played the clips of `from` go on playing them. Ids are kept. */
export function portLayers(layers: Layer[], from: Model, to: Model): Layer[] {
  if (from.path === to.path) return layers;
  const rename = renamer(from, to);
  const portStrip = <T extends Pick<Strip, 'file' | 'pose'>>(strip: T): T => {
    if (strip.pose) return { ...strip, pose: renameKeys(strip.pose, rename) };
    return strip.file === undefined ? { ...strip, file: from.path } : strip;
  };
  return layers.map((layer) => ({
    ...layer,
    ...(layer.mask && { mask: portMask(layer.mask, rename) }),
    strips: layer.strips.map(portStrip),
    cues: layer.cues.map(portStrip),
  }));
}

function portMask(mask: Mask, rename: Rename): Mask {
  const { list, notlist, weights } = mask;
  return {
    ...mask,
    ...(list && { list: list.map(rename) }),
    ...(notlist && { notlist: notlist.map(rename) }),
    ...(weights && { weights: renameKeys(weights, rename) }),
  };
}

function renameKeys<T>(byBone: Record<string, T>, rename: Rename): Record<string, T> {
  return Object.fromEntries(Object.entries(byBone).map(([bone, value]) => [rename(bone), value]));
}

/** A number becomes a role or a name. A name stays if the new model has it, or else becomes a role. */
function renamer({ rig: from }: Model, { rig: to }: Model): Rename {
  if (!from || !to) return (entry) => entry;
  const roles = new Map(roleEntries(from.roles).map(([role, node]) => [node, role]));
  const rolesThere = new Map(roleEntries(to.roles).map(([role, node]) => [node, role]));
  const { hips } = from.roles;
  return (entry) => {
    const node = typeof entry === 'string' && isRole(entry) ? undefined : findBone(from, entry);
    if (node === undefined) return entry;
    const { name } = from.nodes[node];
    const role = roles.get(node);
    const namesake = to.bones.find((other) => to.nodes[other].name === name);
    // One rig's "LeftShoulder" is a collarbone, and another's an upper arm.
    const isThere = namesake !== undefined && rolesThere.get(namesake) === role;
    if (isThere && name === entry) return entry;
    const carriesBody = hips !== undefined && isWithin(from, hips, node);
    return role ?? (carriesBody && !isThere ? 'hips' : name || entry);
  };
}
