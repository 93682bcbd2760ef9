import { produce } from 'immer';
import type { Character, Project } from '../schema';
import { patch } from './patch';

export function updateProject(
  project: Project,
  changes: Partial<Pick<Project, 'name' | 'fps' | 'duration'>>,
): Project {
  return produce(project, (draft) => patch<Project>(draft, changes));
}

export function updateCharacter(
  project: Project,
  index: number,
  changes: Partial<Omit<Character, 'layers'>>,
): Project {
  return produce(project, ({ characters }) => {
    if (characters[index]) patch<Character>(characters[index], changes);
  });
}

/** Gives a character another model. Strips that played the old model's own clips keep them. */
export function replaceModel(project: Project, index: number, model: string): Project {
  return produce(project, ({ characters, files }) => {
    const character = characters[index];
    if (!character || character.model === model) return;
    for (const strip of character.layers.flatMap(({ strips }) => strips)) {
      strip.file ??= character.model;
    }
    character.model = model;
    files[model] ??= {};
  });
}
