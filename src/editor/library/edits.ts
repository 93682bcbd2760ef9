import { produce } from 'immer';
import type { Project } from '../../project/schema';
import { STAND_IN } from '../session/sample';

/** Lists files in the project's library. */
export function addFiles(project: Project, paths: readonly string[]): Project {
  return produce(project, ({ files }) => {
    for (const path of paths) files[path] ??= {};
  });
}

/** Takes a file out of the library, with the strips that play it. It must not be a character. */
export function removeFile(project: Project, path: string): Project {
  return produce(project, ({ files, characters }) => {
    delete files[path];
    for (const layer of characters.flatMap(({ layers }) => layers)) {
      if (!layer.strips.some(({ file }) => file === path)) continue;
      layer.strips = layer.strips.filter(({ file }) => file !== path);
    }
  });
}

/** Puts another model in a character's place. Its strips go on playing the clips that they did. */
export function setModel(project: Project, index: number, model: string): Project {
  const before = project.characters[index].model;
  if (before === model) return project;
  return produce(project, ({ files, characters }) => {
    characters[index].model = model;
    for (const strip of characters[index].layers.flatMap(({ strips }) => strips)) {
      strip.file ??= before;
    }
    files[model] ??= {};
    if (before === STAND_IN) delete files[before];
    else files[before] ??= {};
  });
}
