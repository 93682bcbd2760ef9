import { produce } from 'immer';
import { type RigOf, replaceModel } from '../../project/edits/cast';
import { replaceMediaFile } from '../../project/edits/media';
import type { Project, Strip } from '../../project/schema';
import { fileRequest } from '../../runtime/request';
import { type ClipSummary, type FileSummary, findClip } from '../../runtime/summary';
import { updateFile, withEntry } from '../mapping/edits';
import { STAND_IN } from '../session/sample';

/** Lists files in the project's library. */
export function addFiles(project: Project, paths: readonly string[]): Project {
  return produce(project, ({ files }) => {
    for (const path of paths) files[path] ??= {};
  });
}

/** The strips and cues that play a file. Given a draft, it gives drafts. */
export function stripsOfFile({ characters }: Project, path: string): Strip[] {
  return characters.flatMap(({ model, layers }) =>
    layers
      .flatMap(({ strips, cues }) => [...strips, ...cues])
      .filter(({ file = model, pose }) => file === path && !pose),
  );
}

/** Takes a file out of the library, with all that plays it. It must not be a character. */
export function removeFile(project: Project, path: string): Project {
  const without = <T>(items: T[], isGone: (item: T) => boolean): T[] =>
    items.some(isGone) ? items.filter((item) => !isGone(item)) : items;
  return produce(replaceMediaFile(project, path), ({ files, characters }) => {
    delete files[path];
    for (const character of characters) {
      character.props = without(character.props, ({ model }) => model === path);
      for (const layer of character.layers) {
        const fired = layer.cues.filter(({ file }) => file === path).map(({ event }) => event);
        layer.strips = without(layer.strips, ({ file }) => file === path);
        layer.cues = without(layer.cues, ({ file }) => file === path);
        layer.events = without(layer.events, ({ event }) => fired.includes(event));
        for (const cue of layer.cues) if (fired.includes(cue.next ?? 0)) delete cue.next;
      }
    }
  });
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

/** Puts another model in a character's place. A stand-in that nobody uses leaves the library. */
export function setModel(project: Project, index: number, model: string, rigOf: RigOf): Project {
  return produce(replaceModel(project, index, model, rigOf), ({ files, characters }) => {
    if (!characters.some((character) => character.model === STAND_IN)) delete files[STAND_IN];
  });
}
