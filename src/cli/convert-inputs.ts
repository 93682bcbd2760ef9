import { readdir, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { stem } from '../core/paths';
import { formatOfName } from '../formats/table';

export interface Input {
  path: string;
  /** What to call its output, without an extension. It keeps the folders below one that was given. */
  name: string;
}

/** Hidden files, projects, scripts, and formats that hold only a model. */
const NOT_MOTION = /^\.|\.(kasane\.json|js|vrm|pmx|pmd)$/i;

/**
 * The given files, and the motions in and below the given folders, in a fixed order and each once.
 * A search passes over the files and folders in `skipped`.
 */
export async function findInputs(given: readonly string[], skipped: string[]): Promise<Input[]> {
  const unwanted = new Set(skipped.map((path) => resolve(path)));
  const found = new Map<string, Input>();
  const add = (path: string, name: string): void => {
    if (!found.has(resolve(path))) found.set(resolve(path), { path, name });
  };

  async function search(folder: string, below: string): Promise<void> {
    const entries = await readdir(folder, { withFileTypes: true }).catch(() => undefined);
    // A folder that cannot be listed is reported like any other input that cannot be read.
    if (!entries) return add(folder, below);
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = join(folder, entry.name);
      if (unwanted.has(resolve(path)) || NOT_MOTION.test(entry.name)) continue;
      if (entry.isDirectory()) await search(path, join(below, entry.name));
      else if (formatOfName(entry.name)) add(path, join(below, stem(entry.name)));
    }
  }

  for (const path of given) {
    if ((await stat(path).catch(() => undefined))?.isDirectory()) await search(path, '');
    else add(path, stem(path));
  }
  return [...found.values()];
}
