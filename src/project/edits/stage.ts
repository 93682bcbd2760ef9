import { produce } from 'immer';
import {
  type LightSettings,
  type Project,
  type Scenery,
  type StageSettings,
  scenerySchema,
} from '../schema';
import { imageOf } from '../stage';
import { listFile } from './list-file';
import { patch } from './patch';

export function updateStage(
  project: Project,
  changes: Partial<Omit<StageSettings, 'scenery' | 'light'>>,
): Project {
  return produce(project, ({ stage }) => patch<StageSettings>(stage, changes));
}

/** Another kind of background starts with the floor and the shadow that suit it. */
export function changeBackground(
  project: Project,
  background: StageSettings['background'],
): Project {
  return updateStage(project, { background, floor: undefined, shadow: undefined });
}

export function updateLight(project: Project, changes: Partial<LightSettings>): Project {
  return produce(project, ({ stage }) => patch(stage.light, changes));
}

/** Adds a piece of scenery at the origin, and lists its file in the project. */
export function addScenery(project: Project, model: string): Project {
  return produce(project, ({ stage, files }) => {
    stage.scenery.push(scenerySchema.parse({ model }));
    listFile(files, model);
  });
}

export function updateScenery(project: Project, index: number, changes: Partial<Scenery>): Project {
  return produce(project, ({ stage }) => {
    if (stage.scenery[index]) patch(stage.scenery[index], changes);
  });
}

/** A weight of 0 is not kept. */
export function setSceneryMorph(
  project: Project,
  index: number,
  name: string,
  weight: number,
): Project {
  const all = Object.entries({ ...project.stage.scenery[index]?.morphs, [name]: weight });
  return updateScenery(project, index, {
    morphs: Object.fromEntries(all.filter(([, each]) => each > 0)),
  });
}

export function removeScenery(project: Project, index: number): Project {
  return produce(project, ({ stage }) => void stage.scenery.splice(index, 1));
}

/** Puts the file `next` wherever the stage has `path`. Without one, it takes that file off the stage. */
export function replaceStageFile(project: Project, path: string, next?: string): Project {
  return produce(project, ({ stage }) => {
    const scenery = stage.scenery.flatMap((piece) =>
      piece.model !== path ? piece : next === undefined ? [] : { ...piece, model: next },
    );
    patch<StageSettings>(stage, { scenery });
    if (stage.light.file === path) patch<LightSettings>(stage.light, { file: next });
    if (imageOf(stage) === path)
      patch<StageSettings>(stage, { background: next === undefined ? undefined : { image: next } });
  });
}
