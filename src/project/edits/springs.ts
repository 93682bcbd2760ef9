import { produce } from 'immer';
import { type Character, type Project, springSchema } from '../schema';
import { patch } from './patch';

export type SpringSettings = Character['springs'][number];

/** Adds a spring chain with the default settings, unless that bone already starts one. */
export function addSpring(
  project: Project,
  character: number,
  bone: SpringSettings['bone'],
): Project {
  return produce(project, ({ characters }) => {
    const springs = characters[character]?.springs;
    if (springs?.every((spring) => spring.bone !== bone))
      springs.push(springSchema.parse({ bone }));
  });
}

export function updateSpring(
  project: Project,
  character: number,
  index: number,
  changes: Partial<SpringSettings>,
): Project {
  return produce(project, ({ characters }) => {
    const spring = characters[character]?.springs[index];
    if (spring) patch<SpringSettings>(spring, changes);
  });
}

export function removeSpring(project: Project, character: number, index: number): Project {
  return produce(project, ({ characters }) => {
    characters[character]?.springs.splice(index, 1);
  });
}
