import { readProject } from '../../project/restore';
import { projectJson } from '../../project/save';
import type { Project } from '../../project/schema';
import type { ProjectStorage, StoredProject } from '../../storage/projects';
import { t } from '../locale/language';

export function restoreStored({ json, name }: StoredProject): Project {
  return readProject(new TextEncoder().encode(json), name || t`Untitled`);
}

/** A project that does not restore throws here, and so is never written again. */
export function named(stored: StoredProject, name: string): StoredProject {
  return { ...stored, name, json: projectJson({ ...restoreStored(stored), name }) };
}

export async function storedNames(storage: ProjectStorage): Promise<Set<string>> {
  return new Set((await storage.list()).map(({ name }) => name));
}

/** "Dance copy", or if that is taken, "Dance copy 2". */
export function copyName(original: string, taken: ReadonlySet<string>): string {
  const stem = original || t`Untitled`;
  let name = t`${stem} copy`;
  for (let number = 2; taken.has(name); number++) name = t`${stem} copy ${number}`;
  return name;
}
