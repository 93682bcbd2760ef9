import { dirname } from 'node:path';
import { blame, InputError } from '../base/problem';
import { text } from '../base/text';
import { FORMATS, formatOfName } from '../formats/table';
import { readArchive } from '../project/archive';
import { readProject } from '../project/restore';
import type { Project } from '../project/schema';
import { isZip } from '../project/zip';
import { createLibrary, type Host, type Library, memoryHost } from '../runtime/library';
import { findCharacter } from '../runtime/load';
import { folderHost, readInput } from './files';

export interface OpenProject {
  project: Project;
  host: Host;
  library: Library;
  character: number;
}

/** Opens a `.kasane.json` or `.kasane` and runs `work`. Errors with no file name the project. */
export async function withProject(
  path: string,
  characterName: string | undefined,
  work: (open: OpenProject) => Promise<void>,
): Promise<void> {
  const bytes = await readInput(path);
  const archive = isZip(bytes) ? await readArchive(bytes, path) : undefined;
  const project = archive?.project ?? readLooseProject(bytes, path);
  const host = archive ? memoryHost(archive.files) : folderHost(dirname(path));
  const library = createLibrary(host);
  try {
    await work({ project, host, library, character: findCharacter(project, characterName) });
  } catch (error) {
    throw blame(error, path);
  }
}

/** Passing a model or a motion as the project is a common mistake, so it gets its own message. */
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
