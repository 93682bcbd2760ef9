import { dirname } from 'node:path';
import { blame, InputError } from '../core/problem';
import { readArchive } from '../project/archive';
import { readProject } from '../project/restore';
import type { Project } from '../project/schema';
import { isZip } from '../project/zip';
import { createLibrary, type Host, type Library, memoryHost } from '../runtime/library';
import { findCharacter } from '../runtime/load';
import { folderHost, readInput } from './files';

/** The options of every command that plays a project. */
export interface ProjectOptions {
  character?: string;
  physics: boolean;
}

export interface OpenProject {
  project: Project;
  host: Host;
  library: Library;
  character: number;
}

/** Opens a `.kasane.json` or a `.kasane` for `work`. A problem that names no other file is the project's. */
export async function withProject(
  path: string,
  options: ProjectOptions,
  work: (open: OpenProject) => Promise<void>,
): Promise<void> {
  const bytes = await readInput(path);
  const archive = isZip(bytes) ? readArchive(bytes, path) : undefined;
  const project = archive?.project ?? readProject(bytes, path);
  const host = archive ? memoryHost(archive.files) : folderHost(dirname(path));
  const library = createLibrary(host);
  try {
    await work({ project, host, library, character: findCharacter(project, options.character) });
  } catch (error) {
    throw error instanceof InputError ? blame(error, path) : error;
  }
}
