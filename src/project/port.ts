import { isInline } from '../bind/inline-clip';
import { findBone, type MaskEntry } from '../rig/mask';
import { isWithin, type Rig } from '../rig/rig';
import { isRole, roleEntries } from '../rig/roles';
import type { Character, Layer, Mask, Project, Strip } from './schema';
import { mapTargetsOn } from './targets';

/** Rewrites layers and bone references made for one model so that they mean the same on another. */

/** A model's path, and its rig if it could be read. Bones are renamed only if both rigs were. */
interface ModelRef {
  path: string;
  rig?: Rig;
}

type Rename = <T extends MaskEntry>(entry: T) => T | string;

/** A character rewritten for the model `to`. */
export function portCharacter(character: Character, from: ModelRef, to: ModelRef): Character {
  const layers = character.layers.map((layer) => keepClips(layer, from.path));
  return portBones({ ...character, model: to.path, layers }, from.rig, to.rig);
}

/** Layers rewritten for the model `to`. Ids are kept. */
export function portLayers(layers: Layer[], from: ModelRef, to: ModelRef): Layer[] {
  if (from.path === to.path) return layers;
  const rename = renamer(from.rig, to.rig);
  return layers.map((layer) => portLayer(keepClips(layer, from.path), rename));
}

/** Renames every bone that a character's masks, pose strips, props and springs name. */
export function portBones(character: Character, from?: Rig, to?: Rig): Character {
  const rename = renamer(from, to);
  const moved = <T extends { bone: MaskEntry }>(item: T): T => ({
    ...item,
    bone: rename(item.bone),
  });
  return {
    ...character,
    props: character.props.map(moved),
    springs: character.springs.map(moved),
    layers: character.layers.map((layer) => portLayer(layer, rename)),
  };
}

/** Renames the bones that any character's targets name on the character at `holder`. */
export function portTargets(project: Project, holder: number, from?: Rig, to?: Rig): Project {
  const rename = renamer(from, to);
  return mapTargetsOn(project, holder, (target) =>
    target.bone === undefined ? target : { ...target, bone: rename(target.bone) },
  );
}

/** Gives an explicit file to the strips that play the old model's own clips. */
function keepClips(layer: Layer, model: string): Layer {
  return changeStrips(layer, (strip) =>
    strip.file || isInline(strip) ? undefined : { file: model },
  );
}

function portLayer(layer: Layer, rename: Rename): Layer {
  return {
    ...changeStrips(layer, ({ pose }) => pose && { pose: renameKeys(pose, rename) }),
    ...(layer.mask && { mask: portMask(layer.mask, rename) }),
  };
}

function changeStrips(
  layer: Layer,
  changesOf: (strip: Strip) => Partial<Strip> | undefined,
): Layer {
  const change = <T extends Strip>(strip: T): T => {
    const changes = changesOf(strip);
    return changes ? { ...strip, ...changes } : strip;
  };
  return { ...layer, strips: layer.strips.map(change), cues: layer.cues.map(change) };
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

/** A number becomes a role or a name. A name stays if the new model has it, or becomes a role. */
function renamer(from?: Rig, to?: Rig): Rename {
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
