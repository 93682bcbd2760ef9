import { misreadAsGbk } from '../base/misread';
import { baseName, folderOf, foldPath, normalizePath } from '../base/paths';
import { blaming, InputError } from '../base/problem';
import { listNames, text } from '../base/text';
import { PROJECT_ENTRY, packArchive, pathOf } from './pack-archive';
import { projectPaths } from './project-paths';
import { readProject } from './restore';
import { projectJson } from './save';
import type { Project } from './schema';
import { readZip } from './zip';

/** A project with its files, by the paths that it knows them by. */
export interface Archive {
  project: Project;
  files: Map<string, Uint8Array>;
}

export function isProjectName(path: string): boolean {
  return /\.kasane\.json$/i.test(path);
}

/** The bytes of a `.kasane` file: a zip of the project's JSON and its files. */
export function writeArchive({ project, files }: Archive): Uint8Array {
  return packArchive(projectJson(project), files);
}

/** Opens a `.kasane` file. Errors name `name`. */
export async function readArchive(bytes: Uint8Array, name: string): Promise<Archive> {
  return archiveFrom(await readZip(bytes, name), name);
}

/** As `readArchive`, for a zip that is already unpacked. Takes the project out of `entries`. */
export function archiveFrom(entries: Map<string, Uint8Array>, name: string): Archive {
  const own = findProject([...entries.keys()], name);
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
  const project = readProject(json, name);
  matchSpelling(files, projectPaths(project));
  return { project, files };
}

/** The project that is nearest to the top of the zip. */
function findProject(paths: string[], name: string): string | undefined {
  if (paths.includes(PROJECT_ENTRY)) return PROJECT_ENTRY;
  const depthOf = (path: string): number => path.split('/').length;
  const sorted = paths.toSorted((a, b) => depthOf(a) - depthOf(b));
  const projects = sorted.filter(isProjectName);
  const nearest = projects.filter((path) => depthOf(path) === depthOf(projects[0]));
  if (nearest.length > 1) {
    const what = text`The archive holds more than one project: ${listNames(nearest)}. Unpack it, and open the one that you want.`;
    throw new InputError('several-projects', what, name);
  }
  return nearest.at(0) ?? sorted.find((path) => /^(project|kasane)\.json$/.test(baseName(path)));
}

/**
 * Gives files the names that the project knows them by. One that was zipped by hand may differ in
 * letter case or Unicode form, which the disk that it came from did not mind, or in its encoding.
 */
function matchSpelling(files: Archive['files'], wanted: string[]): void {
  const named = new Set(wanted.map(normalizePath));
  const entries = new Map([...files].map(([path, bytes]) => [foldPath(path), { path, bytes }]));
  const present = new Set([...files.keys()].map(normalizePath));
  for (const path of wanted) {
    const entry = entries.get(foldPath(path)) ?? entries.get(foldPath(misreadAsGbk(path)));
    if (!entry || present.has(normalizePath(path))) continue;
    files.set(path, entry.bytes);
    if (!named.has(normalizePath(entry.path))) files.delete(entry.path);
  }
}

/** The relative path from a folder of the zip to an entry, which may lie outside that folder. */
function relativeTo(folder: string, entry: string): string {
  let [shared, up] = [folder, ''];
  for (; !entry.startsWith(shared); up += '../') shared = folderOf(shared.slice(0, -1));
  return up + entry.slice(shared.length);
}
