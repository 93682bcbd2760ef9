import { folderHost } from '../cli/files';
import { restoreProject } from '../project/restore';
import type { Project, ProjectFile } from '../project/schema';
import { createLibrary, type Library } from '../runtime/library';
import { corpusPath } from './corpus';

let shared: Library | undefined;

/** One library over the corpus for all tests, with paths such as `motions/bvh/pirouette.bvh`. */
export function corpusLibrary(): Library {
  shared ??= createLibrary(folderHost(corpusPath('')));
  return shared;
}

export type LayersFile = ProjectFile['characters'][number]['layers'];

/**
 * A project of one character, from layers as a project file would have them. It is of format 1, so
 * only a strip that says `fitBody: true` is fitted.
 */
export function projectOf(
  model: string,
  layers: LayersFile,
  more: Partial<ProjectFile> = {},
): Project {
  return restoreProject({ kasane: 1, characters: [{ model, layers }], ...more });
}
