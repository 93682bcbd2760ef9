import { produce } from 'immer';
import { isInline } from '../../../bind/inline-clip';
import { playedBy } from '../../../project/cues/played';
import { type RigOf, replaceModel } from '../../../project/edits/cast';
import { removeCue } from '../../../project/edits/cues';
import { listFile } from '../../../project/edits/list-file';
import { replaceMediaFile } from '../../../project/edits/media';
import { removeProp } from '../../../project/edits/props';
import { replaceStageFile } from '../../../project/edits/stage';
import { removeStrips } from '../../../project/edits/strips';
import type { Project, Strip } from '../../../project/schema';
import { fileRequest } from '../../../runtime/request';
import { type ClipSummary, type FileSummary, findClip } from '../../../runtime/summary';
import { allLayers } from '../clips';
import { updateFile, withEntry } from './file-settings';

/** Lists files in the project's library. */
export function addFiles(project: Project, paths: readonly string[]): Project {
  return produce(project, ({ files }) => {
    for (const path of paths) listFile(files, path);
  });
}

/** The strips and cues that play a file. Given a draft, it gives drafts. */
export function stripsOfFile({ characters }: Project, path: string): Strip[] {
  return characters.flatMap(({ model, layers }) =>
    playedBy(layers).filter((strip) => (strip.file ?? model) === path && !isInline(strip)),
  );
}

/** Takes a file out of the library, with all that plays it. It must not be a character. */
export function removeFile(project: Project, path: string): Project {
  const ids = stripsOfFile(project, path).map(({ id }) => id);
  const cues = allLayers(project).flatMap((layer) => layer.cues);
  let next = removeStrips(replaceStageFile(replaceMediaFile(project, path), path), ids);
  for (const { id, file } of cues) if (file === path) next = removeCue(next, id);
  for (const [character, { props }] of project.characters.entries()) {
    for (let index = props.length - 1; index >= 0; index--)
      if (props[index].model === path) next = removeProp(next, character, index);
  }
  return produce(next, ({ files }) => void delete files[path]);
}

/** Gives a clip a name that no other clip of its file has. An empty one brings back its own. */
export function renameClip(
  project: Project,
  file: FileSummary,
  clip: ClipSummary,
  typed: string,
): Project {
  const { clipNames } = fileRequest(project, file.path).settings;
  const own = Object.entries(clipNames ?? {}).find(([, given]) => given === clip.name)?.[0];
  const wanted = typed.trim() || (own ?? clip.name);
  const taken = new Set(file.clips.filter((other) => other !== clip).map(({ name }) => name));
  let name = wanted;
  for (let n = 2; taken.has(name); n++) name = `${wanted} (${n})`;
  if (name === clip.name) return project;

  const names = withEntry(clipNames, own ?? clip.name, name === own ? undefined : name);
  return produce(updateFile(project, file.path, { clipNames: names }), (draft) => {
    for (const strip of stripsOfFile(draft, file.path)) {
      if (strip.clip !== undefined && findClip(file, strip.clip) === clip) strip.clip = name;
    }
  });
}

/** Replaces a character's model. The placeholder model leaves the library once it is unused. */
export function setModel(project: Project, index: number, model: string, rigOf: RigOf): Project {
  return produce(replaceModel(project, index, model, rigOf), ({ files, characters }) => {
    if (!characters.some((character) => character.model === PLACEHOLDER_MODEL))
      delete files[PLACEHOLDER_MODEL];
  });
}

/** The path of the sample mannequin in a new project, used until the user adds a model. */
export const PLACEHOLDER_MODEL = 'Kasane mannequin.vrm';
