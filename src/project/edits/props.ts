import { produce } from 'immer';
import { type Project, type Prop, propSchema } from '../schema';
import { mapTargetsOn } from '../targets';
import { listFile } from './list-file';
import { patch } from './patch';

/** Gives a character one more prop, and lists its file in the project. */
export function addProp(
  project: Project,
  character: number,
  settings: Pick<Prop, 'model' | 'bone'> & Partial<Prop>,
): Project {
  return produce(project, ({ characters, files }) => {
    characters[character].props.push(propSchema.parse(settings));
    listFile(files, settings.model);
  });
}

export function updateProp(
  project: Project,
  character: number,
  index: number,
  changes: Partial<Prop>,
): Project {
  return produce(project, ({ characters }) => {
    const prop = characters[character]?.props[index];
    if (prop) patch<Prop>(prop, changes);
  });
}

/** Pins to the prop go with it. */
export function removeProp(project: Project, character: number, index: number): Project {
  const renumbered = mapTargetsOn(project, character, (target) => {
    const { prop = 0 } = target;
    if (prop === index + 1) return undefined;
    return prop > index + 1 ? { ...target, prop: prop - 1 } : target;
  });
  return produce(
    renumbered,
    ({ characters }) => void characters[character]?.props.splice(index, 1),
  );
}
