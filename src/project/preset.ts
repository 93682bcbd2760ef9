import { z } from 'zod';
import { asciiHead, decodeText } from '../base/decode-text';
import { parseJson } from '../base/parse-json';
import { blaming, InputError } from '../base/problem';
import { text } from '../base/text';
import type { Rig } from '../rig/rig';
import { ROLES, roleEntries } from '../rig/roles';
import { type FileSettings, nodeOfEntry } from '../rig/settings';
import { expectation } from './expectation';
import { fileSchema } from './schema';

/** A complete bone map, stored outside any project for reuse on other files of its skeleton. */
export const presetSchema = z.strictObject({
  kasaneBoneMap: z.literal(1),
  name: z.string().min(1),
  /** Bone numbers are valid only on a skeleton with this many bones. */
  boneCount: z.int().min(0),
  /** A role that is absent has no bone. */
  bones: z.partialRecord(z.enum(ROLES), z.union([z.string(), z.int().min(1)])),
  armSpacing: fileSchema.shape.armSpacing,
  faces: fileSchema.shape.faces,
});

export type Preset = z.output<typeof presetSchema>;

/** How a bone map refers to a bone: by name, or by number if the name is empty or repeated. */
export function boneEntry(rig: Rig, node: number): string | number {
  const { name } = rig.nodes[node];
  const isUnique = name !== '' && rig.bones.every((n) => n === node || rig.nodes[n].name !== name);
  return isUnique ? name : rig.bones.indexOf(node) + 1;
}

/** `rig` has `settings` applied already. */
export function createPreset(name: string, rig: Rig, { armSpacing, faces }: FileSettings): Preset {
  const bones = roleEntries(rig.roles).map(([role, node]) => [role, boneEntry(rig, node)]);
  return {
    kasaneBoneMap: 1,
    name,
    boneCount: rig.bones.length,
    bones: Object.fromEntries(bones),
    ...(armSpacing !== undefined && { armSpacing }),
    ...(faces && { faces }),
  };
}

/** Whether the rig has every bone that the preset names. End bones and hair may differ. */
export function presetFits({ bones, boneCount }: Preset, rig: Rig): boolean {
  const entries = Object.values(bones);
  const isNumbered = entries.some((entry) => typeof entry === 'number');
  if (entries.length === 0 || (isNumbered && boneCount !== rig.bones.length)) return false;
  return entries.every((entry) => nodeOfEntry(rig, entry) !== undefined);
}

/** The settings that give a file the preset's map. `rig` has `settings` applied already. */
export function presetSettings(preset: Preset, rig: Rig, settings: FileSettings): FileSettings {
  // Existing corrections hide the automatic match, so in that case every role is written out.
  const differing = ROLES.filter((role) => {
    const entry = preset.bones[role];
    const node = entry === undefined ? undefined : nodeOfEntry(rig, entry);
    return node !== rig.roles[role];
  });
  const roles = settings.bones && differing.length > 0 ? ROLES : differing;
  const bones = roles.map((role) => [role, preset.bones[role] ?? null]);
  const faces = Object.entries(preset.faces ?? {}).filter(([name]) =>
    rig.morphs.some((morph) => morph.name === name),
  );
  return {
    ...(bones.length > 0 && { bones: Object.fromEntries(bones) }),
    ...(faces.length > 0 && { faces: { ...settings.faces, ...Object.fromEntries(faces) } }),
    ...(preset.armSpacing !== undefined && { armSpacing: preset.armSpacing }),
  };
}

export function presetJson(preset: Preset): string {
  return `${JSON.stringify(preset, null, 2)}\n`;
}

export function isPreset(bytes: Uint8Array): boolean {
  return /^\s*\{[\s\S]*"kasaneBoneMap"\s*:/.test(asciiHead(bytes));
}

/** Reads a `.bonemap.json` file. Errors name `name`. */
export function readPreset(bytes: Uint8Array, name: string): Preset {
  return blaming(name, () => {
    const { data, error } = presetSchema.safeParse(parseJson(decodeText(bytes)));
    if (data) return data;
    const [issue] = error.issues;
    const place = z.core.toDotPath(issue.path) || text`its top level`;
    throw new InputError(
      'bad-preset',
      text`This bone map has a fault in ${place}. ${expectation(issue)}`,
    );
  });
}
