import { strToU8, type Zippable, zipSync } from 'fflate';
import { baseName, folderOf, normalizePath } from '../core/paths';
import { blaming, InputError } from '../core/problem';
import { text } from '../core/text';
import { readProject } from './restore';
import { projectJson } from './save';
import type { Project } from './schema';
import { readZip } from './zip';

/** A project with its files, by the paths that it knows them by. */
export interface Archive {
  project: Project;
  files: Map<string, Uint8Array>;
}

const PROJECT_ENTRY = 'project.kasane.json';

export function isProjectName(path: string): boolean {
  return /\.kasane\.json$/i.test(path);
}

/** The bytes of a `.kasane` file: a zip of the project's JSON and its files. */
export function writeArchive({ project, files }: Archive): Uint8Array {
  return packArchive(projectJson(project), files);
}

/** As `writeArchive`, from the project's text, so that one that no longer opens can be rescued. */
export function packArchive(json: string, files: Archive['files']): Uint8Array {
  const entries: Zippable = { [PROJECT_ENTRY]: strToU8(json) };
  for (const [path, bytes] of files) entries[entryName(path)] = bytes;
  return zipSync(entries, { level: 4 });
}

/** Opens a `.kasane` file. Errors name `name`. */
export function readArchive(bytes: Uint8Array, name: string): Archive {
  const entries = readZip(bytes, name);
  const paths = [...entries.keys()].sort((a, b) => a.split('/').length - b.split('/').length);
  const own =
    paths.find(isProjectName) ??
    paths.find((path) => /^(project|kasane)\.json$/.test(baseName(path)));
  const json = own === undefined ? undefined : entries.get(own);
  if (own === undefined || !json) {
    throw new InputError('no-project', text`The archive holds no .kasane.json project.`, name);
  }
  entries.delete(own);
  const home = folderOf(own);
  const files = new Map(
    [...entries].map(([path, content]) => [
      blaming(name, () => pathOf(relativeTo(home, path))),
      content,
    ]),
  );
  return { project: readProject(json, name), files };
}

/** The way from a folder of the zip to an entry, which may lie outside that folder. */
function relativeTo(folder: string, entry: string): string {
  let [shared, up] = [folder, ''];
  for (; !entry.startsWith(shared); up += '../') shared = folderOf(shared.slice(0, -1));
  return up + entry.slice(shared.length);
}

/**
 * A path that leaves the project's folder is kept inside the zip, with its way out escaped. So is
 * one that would be mistaken for the project, or for such a path.
 */
const OUTSIDE = '_outside/';

function entryName(path: string): string {
  const plain = normalizePath(path);
  const leaves = /^(\/|\.\.\/|[a-z]:)/i.test(plain);
  if (!leaves && plain !== PROJECT_ENTRY && !plain.startsWith(OUTSIDE)) return path;
  return `${OUTSIDE}${encodeURIComponent(folderOf(path))}/${baseName(path)}`;
}

function pathOf(entry: string): string {
  if (!entry.startsWith(OUTSIDE)) return entry;
  return decodeURIComponent(folderOf(entry).slice(OUTSIDE.length, -1)) + baseName(entry);
}
