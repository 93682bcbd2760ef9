import { dirname, resolve } from 'node:path';
import { normalizePath } from '../core/paths';
import { blame, InputError } from '../core/problem';
import { text } from '../core/text';
import { FORMATS, formatOfName } from '../formats/table';
import { readArchive } from '../project/archive';
import { playedFiles } from '../project/played-files';
import { readProject } from '../project/restore';
import type { Project } from '../project/schema';
import { isZip } from '../project/zip';
import { createLibrary, type Host, type Library, memoryHost } from '../runtime/library';
import { findCharacter } from '../runtime/load';
import { folderHost, isSameFile, readInput } from './files';

export interface OpenProject {
  project: Project;
  host: Host;
  library: Library;
  character: number;
}

/** Opens a `.kasane.json` or a `.kasane` for `work`. A problem that names no other file is the project's. */
export async function withProject(
  path: string,
  characterName: string | undefined,
  work: (open: OpenProject) => Promise<void>,
): Promise<void> {
  const bytes = await readInput(path);
  const archive = isZip(bytes) ? readArchive(bytes, path) : undefined;
  const project = archive?.project ?? readLooseProject(bytes, path);
  const host = archive ? memoryHost(archive.files) : folderHost(dirname(path));
  const library = createLibrary(host);
  try {
    await work({ project, host, library, character: findCharacter(project, characterName) });
  } catch (error) {
    throw error instanceof InputError ? blame(error, path) : error;
  }
}

/** A model or a motion in the project's place is a common slip, and "not valid JSON" no help with it. */
function readLooseProject(bytes: Uint8Array, path: string): Project {
  try {
    return readProject(bytes, path);
  } catch (error) {
    const format = formatOfName(path);
    if (!format || format === 'json') throw error;
    const why = text`It is not a Kasane project: this command takes a .kasane.json or .kasane file. "kasane inspect" and "kasane convert" take ${FORMATS[format].label} files.`;
    throw new InputError('not-a-project', why, path);
  }
}

/** Refuses outputs that would replace the project at `path`, or a file that it uses. */
export async function protectSources(
  path: string,
  project: Project,
  outputs: string[],
): Promise<void> {
  const used = new Set([
    ...project.characters.flatMap((_, index) => playedFiles(project, index)),
    ...project.characters.flatMap(({ props }) => props.map(({ model }) => model)),
    ...[...project.sounds, ...project.cameras].map(({ file }) => file),
  ]);
  for (const output of outputs) {
    if (await isSameFile(path, output)) {
      const why = text`This is the project itself, so the export must not replace it.`;
      throw new InputError('output-is-source', why, output);
    }
    for (const file of used) {
      if (!(await isSameFile(resolve(dirname(path), normalizePath(file)), output))) continue;
      const why = text`The project plays this file, so the export must not replace it.`;
      throw new InputError('output-is-source', why, output);
    }
  }
}
