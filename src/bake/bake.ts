import { InputError } from '../core/problem';
import { text } from '../core/text';
import type { Project } from '../project/schema';
import type { Library } from '../runtime/library';
import { loadCharacter } from '../runtime/load';
import { exportPerformance } from './export';
import type { BakeOptions, BakeResult } from './options';

export type { BakedFile, BakeOptions, BakeResult } from './options';

/**
 * Exports what one character of a project does, without its place on the stage.
 * The warnings are those of loading it, then whatever the format could not carry.
 */
export async function bake(
  library: Library,
  project: Project,
  options: BakeOptions,
  onProgress?: (done01: number) => void,
): Promise<BakeResult> {
  const { character = 0, fps = project.fps } = options;
  if (!(character in project.characters)) {
    throw new InputError('no-such-character', text`The project has no character ${character + 1}.`);
  }
  const loaded = await loadCharacter(library, project, character);
  const { files, warnings } = await exportPerformance({ ...loaded, fps }, options, onProgress);
  return { files, warnings: [...loaded.warnings, ...warnings] };
}
