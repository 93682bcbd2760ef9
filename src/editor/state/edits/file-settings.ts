import { produce } from 'immer';
import { patch } from '../../../project/edits/patch';
import { boneEntry } from '../../../project/preset';
import type { Project } from '../../../project/schema';
import type { Rig } from '../../../rig/rig';
import type { Role } from '../../../rig/roles';
import type { FileSettings } from '../../../rig/settings';
import { nodeOfEntry } from '../../../rig/settings';
import { fileRequest } from '../../../runtime/request';
import { useDocument } from '../editor';

/** Changes the corrections to one file. A key that is set to undefined becomes automatic again. */
export function updateFile(project: Project, path: string, changes: FileSettings): Project {
  const { settings } = fileRequest(project, path);
  const next = produce(settings, (draft) => patch<FileSettings>(draft, changes));
  return next === settings ? project : withSettings(project, path, next);
}

/** Makes everything about a file automatic again. Its clips keep their names. */
export function resetFile(project: Project, path: string): Project {
  const { clipNames } = fileRequest(project, path).settings;
  return withSettings(project, path, clipNames ? { clipNames } : {});
}

/** Uses a computed key, because assigning to `__proto__` would not make an entry. */
function withSettings(project: Project, path: string, settings: FileSettings): Project {
  return { ...project, files: { ...project.files, [path]: settings } };
}

/** Gives a role to a node, to none with null, or back to the automatic match with undefined. */
export function assignRole(
  project: Project,
  { path, rig }: { path: string; rig: Rig },
  role: Role,
  node: number | null | undefined,
): Project {
  // A bone has one role, so clear any other override that names it.
  const others = Object.entries(fileRequest(project, path).settings.bones ?? {}).map(
    ([other, entry]) => {
      const isTaken = entry !== null && node !== undefined && nodeOfEntry(rig, entry) === node;
      return [other, isTaken ? null : entry];
    },
  );
  const entry = typeof node === 'number' ? boneEntry(rig, node) : node;
  return updateFile(project, path, { bones: withEntry(Object.fromEntries(others), role, entry) });
}

/** Maps a morph to a standard shape, to none with null, or by its name with undefined. */
export function assignShape(
  project: Project,
  path: string,
  morph: string,
  shape: string | null | undefined,
): Project {
  const { faces } = fileRequest(project, path).settings;
  return updateFile(project, path, { faces: withEntry(faces, morph, shape) });
}

/** Sets or removes one entry of a table. An empty table is undefined, and so is not saved. */
export function withEntry<T>(
  table: Record<string, T> | undefined,
  key: string,
  value: T | undefined,
): Record<string, T> | undefined {
  const entries = Object.entries({ ...table, [key]: value }).filter(([, v]) => v !== undefined);
  return entries.length > 0 ? (Object.fromEntries(entries) as Record<string, T>) : undefined;
}

const AUTOMATIC: FileSettings = {};

/** The user's corrections to a file. */
export function useFileSettings(path: string): FileSettings {
  return useDocument(({ project }) =>
    Object.hasOwn(project.files, path) ? project.files[path] : AUTOMATIC,
  );
}
