import { InputError, type Warning } from '../base/problem';
import { formatOfName } from '../formats/table';
import { playedBy } from '../project/cues/played';
import type { Project } from '../project/schema';
import { createLibrary, type Library, type Motion } from '../runtime/library';
import { findCharacter, loadCharacter } from '../runtime/load';
import { fileRequest } from '../runtime/request';
import type * as Api from './api';
import { CharacterInstance } from './character';
import { ClipRegistry } from './clip-registry';
import { ScenePlayer } from './player';
import { fetchProject } from './source';

export const loadPlayer: typeof Api.loadPlayer = async (source, options = {}) => {
  const { physics, baseUrl, stage: part = 'scenery' } = options;
  const { project, host } = await fetchProject(source, baseUrl);
  const library = createLibrary(host);
  const { registry, warnings } = await readClips(library, project);
  const instances: CharacterInstance[] = [];
  try {
    for (const [index, character] of project.characters.entries()) {
      const loaded = await loadCharacter(library, project, index);
      const instance = await CharacterInstance.create(
        loaded,
        fileRequest(project, character.model).settings,
        (name) => instances[findCharacter(project, name)]?.evaluator,
      );
      instances.push(instance);
      await instance.setPhysics(physics ?? character.physics);
    }
    const hasStage = part === 'all' || (part === 'scenery' && project.stage.scenery.length > 0);
    const stage = hasStage
      ? await (await import('./stage')).createPlayerStage(
          { project, library, host },
          instances,
          part === 'all',
        )
      : undefined;
    return new ScenePlayer(project, instances, registry, warnings, stage);
  } catch (error) {
    for (const instance of instances) instance.dispose();
    throw error;
  }
};

/**
 * Reads all the project's models and motions in parallel, since `play` may ask for any of them. A
 * failure is only a warning here. If the timeline needs that file, loading the character fails.
 */
async function readClips(
  library: Library,
  project: Project,
): Promise<{ registry: ClipRegistry; warnings: Warning[] }> {
  const paths = new Set([
    ...project.characters.flatMap(({ model, layers }) => [
      model,
      ...playedBy(layers).flatMap(({ file }) => file ?? []),
    ]),
    ...Object.keys(project.files).filter(formatOfName),
  ]);
  const requests = [...paths].map((path) => fileRequest(project, path));
  const reads = await Promise.allSettled(
    requests.map(({ path, settings }) => library.load(path, settings)),
  );
  const files: Omit<Motion, 'clip'>[] = [];
  const warnings: Warning[] = [];
  for (const [i, read] of reads.entries()) {
    if (read.status === 'fulfilled')
      files.push({ file: read.value, settings: requests[i].settings });
    else if (read.reason instanceof InputError) warnings.push(read.reason.problem);
    else throw read.reason;
  }
  const registry = new ClipRegistry();
  registry.addProject(files);
  return { registry, warnings };
}
