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
