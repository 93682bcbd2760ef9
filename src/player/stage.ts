import { Group, type PerspectiveCamera, Vector3 } from 'three';
import type { Warning } from '../base/problem';
import type { Project } from '../project/schema';
import { backdropOf, lightAt } from '../project/stage';
import type { Host, Library } from '../runtime/library';
import { loadStage } from '../runtime/stage';
import { focusOf } from '../stage/follow';
import type { ModelInstance } from '../stage/instance';
import { buildSet } from '../stage/set';
import { createStudio } from '../stage/studio';

/** The part of a player that stands still: its scenery, and perhaps its background, floor and light. */
export interface PlayerStage {
  object: Group;
  warnings: Warning[];
  fit(time: number, camera: PerspectiveCamera, target?: Vector3): void;
  dispose(): void;
}

/** Without `isWhole` it has only the scenery, which the host's lights light. */
export async function createPlayerStage(
  { project, library, host }: { project: Project; library: Library; host: Host },
  cast: readonly { model: ModelInstance; props: ModelInstance[] }[],
  isWhole: boolean,
): Promise<PlayerStage> {
  const { scenery, files, warnings } = await loadStage(library, project, isWhole);
  const backdrop = { ...backdropOf(project.stage), ...(!isWhole && { image: undefined }) };
  const set = await buildSet({
    scenery,
    backdrop,
    imageBytes: backdrop.image === undefined ? undefined : await host.readFile(backdrop.image),
    lightAt: (time) => lightAt(project, { files, sounds: {} }, time),
  });
  const characters = cast.map(({ model }) => model);
  const object = new Group();
  for (const piece of set.scenery) object.add(piece.object);
  const studio = isWhole ? createStudio('full') : undefined;
  if (studio) {
    object.add(studio.object);
    for (const piece of set.scenery) studio.scenery.add(piece);
    for (const model of [...characters, ...cast.flatMap(({ props }) => props), ...set.scenery])
      studio.light(model);
  }
  const lead = new Vector3();
  return {
    object,
    warnings: [...warnings, ...set.warnings],
    fit(time, camera, target = focusOf(characters[0], lead)) {
      studio?.fit(characters, { camera, target }, set.lookAt(time));
    },
    dispose() {
      set.dispose();
      studio?.dispose();
    },
  };
}
