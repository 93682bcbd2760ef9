import { InputError, type Warning } from '../base/problem';
import { formatOfName } from '../formats/table';
import { playedBy } from '../project/cues/played';
import type { Project } from '../project/schema';
import { createLibrary, type Library, type Motion } from '../runtime/library';
import { loadCharacter } from '../runtime/load';
import { fileRequest } from '../runtime/request';
import { Actor } from './actor';
import type * as Api from './api';
import { ScenePlayer } from './player';
import { Repertoire } from './repertoire';
import { openProject } from './source';

export const loadPlayer: typeof Api.loadPlayer = async (source, { physics, baseUrl } = {}) => {
  const { project, host } = await openProject(source, baseUrl);
  const library = createLibrary(host);
  const { repertoire, warnings } = await readClips(library, project);
  const actors: Actor[] = [];
  try {
    for (const [index, character] of project.characters.entries()) {
      const loaded = await loadCharacter(library, project, index);
      const actor = await Actor.create(loaded, fileRequest(project, character.model).settings);
      actors.push(actor);
      await actor.setPhysics(physics ?? character.physics);
    }
    return new ScenePlayer(project, actors, repertoire, warnings);
  } catch (error) {
    for (const actor of actors) actor.dispose();
    throw error;
  }
};

/**
 * Reads all the project's models and motions side by side, since `play` may ask for any of them.
 * One that fails only warns here. If the timeline needs it, loading the character fails next.
 */
async function readClips(
  library: Library,
  project: Project,
): Promise<{ repertoire: Repertoire; warnings: Warning[] }> {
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
  const repertoire = new Repertoire();
  repertoire.addProject(files);
  return { repertoire, warnings };
}
