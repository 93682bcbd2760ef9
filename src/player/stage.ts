import { Group, type PerspectiveCamera, Vector3 } from 'three';
import type { Warning } from '../base/problem';
import { backdropOf, lightAt } from '../project/stage';
import { loadStage } from '../runtime/stage';
import { focusOf } from '../stage/follow';
import type { ModelInstance } from '../stage/instance';
import { buildSet } from '../stage/set';
import { createStudio, type RenderQuality } from '../stage/studio';
import type { OpenedProject } from './source';

/** The part of a player that stands still: its scenery, and perhaps its background, floor and light. */
export interface PlayerStage {
  object: Group;
  warnings: Warning[];
  scenery: readonly ModelInstance[];
  /** Adapts a character or a prop to the stage's lights, if it has any. */
  light(model: ModelInstance): void;
  fit(
    time: number,
    characters: readonly ModelInstance[],
    camera: PerspectiveCamera,
    target?: Vector3,
  ): void;
  dispose(): void;
}

/** Without `isWhole` it has only the scenery, which the host's lights light. */
export async function createPlayerStage(
  { project, library, host }: OpenedProject,
  isWhole: boolean,
  quality: RenderQuality,
): Promise<PlayerStage> {
  const { scenery, files, warnings } = await loadStage(library, project, isWhole);
  const backdrop = { ...backdropOf(project.stage), ...(!isWhole && { image: undefined }) };
  const set = await buildSet({
    scenery,
    backdrop,
    imageBytes: backdrop.image === undefined ? undefined : await host.readFile(backdrop.image),
    lightAt: (time) => lightAt(project, { files, sounds: {} }, time),
  });
  const object = new Group();
  for (const piece of set.scenery) object.add(piece.object);
  const studio = isWhole ? createStudio(quality) : undefined;
  if (studio) {
    object.add(studio.object);
    for (const piece of set.scenery) {
      studio.scenery.add(piece);
      studio.light(piece);
    }
  }
  const lead = new Vector3();
  return {
    object,
    warnings: [...warnings, ...set.warnings],
    scenery: set.scenery,
    light: (model) => studio?.light(model),
    fit(time, characters, camera, target = characters[0] ? focusOf(characters[0], lead) : lead) {
      studio?.fit(characters, { camera, target }, set.lookAt(time));
    },
    dispose() {
      set.dispose();
      studio?.dispose();
    },
  };
}
