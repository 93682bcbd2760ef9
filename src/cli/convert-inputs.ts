import { readdir, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { stem } from '../base/paths';
import { formatOfName } from '../formats/table';
import type { OutputRecord } from './convert-record';
import { realPath } from './files';
import { isExportFile } from './own-export';

export interface InputMotion {
  path: string;
  /** The name of its output, without an extension. It includes the subfolders of a given folder. */
  name: string;
}

export interface InputSearch {
  /** In a fixed order, and each once. */
  inputs: InputMotion[];
  /** The real paths of the folders that were searched. */
  folders: Set<string>;
  /** The files in those folders that are not motions, except hidden ones and the model. */
  others: string[];
  /** Earlier outputs in those folders, and the output folder if it is inside one. */
  outputs: string[];
}

/** Projects, the events beside an export, scripts, and formats that hold only a model. */
const NOT_MOTION = /\.((kasane|events)\.json|js|vrm|pmx|pmd)$/i;

/**
 * Finds the given files, and the motions in and below the given folders. It follows links, and
 * passes over the model, unless that is a take which lends the others its skeleton.
 */
export async function findInputs(
  given: readonly string[],
  flags: { model: string; output: string; isModelATake: boolean },
  record: OutputRecord,
): Promise<InputSearch> {
  const [model, output] = [flags.model, flags.output].map(realPath);
  const found = new Map<string, InputMotion>();
  const folders = new Set<string>();
  const others: string[] = [];
  const outputs: string[] = [];
  /** Linked folders are searched last, so that a folder with two paths gets its real one. */
  const linked: InputMotion[] = [];
  const add = (path: string, name: string): void => {
    if (!found.has(resolve(path))) found.set(resolve(path), { path, name });
  };

  async function search(folder: string, below: string): Promise<void> {
    if (folders.has(realPath(folder))) return;
    folders.add(realPath(folder));
    const entries = await readdir(folder, { withFileTypes: true }).catch(() => undefined);
    // A folder that cannot be listed is reported like any other input that cannot be read.
    if (!entries) return add(folder, below);
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const [path, name] = [join(folder, entry.name), join(below, entry.name)];
      const real = realPath(path);
      if (entry.name.startsWith('.') || (real === model && !flags.isModelATake)) continue;
      if (real === output || (await record.has(path))) outputs.push(path);
      else if (entry.isDirectory()) await search(path, name);
      else if (await isFolder(path)) linked.push({ path, name });
      else if (NOT_MOTION.test(entry.name) || !formatOfName(entry.name)) others.push(path);
      else add(path, join(below, stem(entry.name)));
    }
  }

  for (const path of given) {
    if (await isFolder(path)) await search(path, '');
    else add(path, stem(path));
  }
  for (const { path, name } of linked) await search(path, name);
  const named = new Set(given.map((path) => resolve(path)));
  for (const path of await exportsOfOthers([...found.values()].map((input) => input.path))) {
    if (named.has(resolve(path))) continue;
    found.delete(resolve(path));
    outputs.push(path);
  }
  const isLeft = (path: string): boolean =>
    !found.has(resolve(path)) && !folders.has(realPath(path));
  return {
    inputs: [...found.values()],
    folders,
    others: others.filter(isLeft),
    outputs: outputs.filter(isLeft),
  };
}

/** The Kasane exports among `paths` that are named after an original there, perhaps numbered. */
async function exportsOfOthers(paths: string[]): Promise<string[]> {
  const stems = new Map<string, string[]>();
  for (const path of paths) stems.set(stem(path), [...(stems.get(stem(path)) ?? []), path]);
  const known = new Map<string, boolean>();
  const isExport = async (path: string): Promise<boolean> =>
    known.get(path) ?? known.set(path, await isExportFile(path)).get(path) === true;
  const found: string[] = [];
  for (const path of paths) {
    const namesakes = [stem(path), stem(path).replace(/-\d+$/, '')]
      .flatMap((each) => stems.get(each) ?? [])
      .filter((other) => other !== path);
    if (namesakes.length === 0 || !(await isExport(path))) continue;
    for (const other of namesakes) {
      if (await isExport(other)) continue;
      found.push(path);
      break;
    }
  }
  return found;
}

async function isFolder(path: string): Promise<boolean> {
  return (await stat(path).catch(() => undefined))?.isDirectory() ?? false;
}
