import { InputError } from '../core/problem';
import { text } from '../core/text';
import type { Project } from '../project/schema';
import type { Library } from '../runtime/library';
import { loadCharacter } from '../runtime/load';
import { gatherCredits } from './credits';
import { exportPerformance } from './export';
import type { BakeOptions, BakeResult } from './options';
import type { OnProgress } from './progress';

export type { BakeOptions, BakeResult } from './options';

/**
 * Exports what one character of a project does, without its place on the stage.
 * The warnings are those of loading it, then whatever the format could not carry.
 */
export async function bake(
  library: Library,
  project: Project,
  options: BakeOptions,
  onProgress?: OnProgress,
): Promise<BakeResult> {
  const { character = 0, fps = project.fps, face = true } = options;
  if (!(character in project.characters)) {
    throw new InputError('no-such-character', text`The project has no character ${character + 1}.`);
  }
  const loaded = await loadCharacter(library, face ? project : withoutFaces(project), character);
  const credits = project.credits ?? gatherCredits(loaded.files.map(({ summary }) => summary));
  const performance = { ...loaded, model: { ...loaded.model, credits }, fps };
  const result = await exportPerformance(performance, options, onProgress);
  return { ...result, warnings: [...loaded.warnings, ...result.warnings] };
}

/** Masking the face out before the blend also stills the eyes and whatever else morphs drive. */
function withoutFaces(project: Project): Project {
  const characters = project.characters.map((character) => ({
    ...character,
    layers: character.layers.map((layer) => ({ ...layer, mask: { ...layer.mask, face: false } })),
  }));
  return { ...project, characters };
}
