import { type Text, text } from '../../base/text';
import { STRIP_LANES, type StripLane, sourceSeconds } from '../../project/media';
import { layOut } from '../../project/spans';
import { imageOf } from '../../project/stage';
import { chooseFiles } from '../session/pick-files';
import type { Editor } from '../state/editor';
import { addClip } from '../state/edits/add-clip';
import { activateCamera, addInTurn, commitMedia, freeStart } from '../state/edits/add-media';
import { changeModel } from '../state/edits/cast';
import { timingOfDance } from '../state/edits/dance-timing';
import { removeFile } from '../state/edits/files';
import { isSameClip, selectClips, selectedClips } from '../state/library-selection';
import { contextOf } from '../state/selection';
import type { ClipName, ViewState } from '../state/view';
import type { Action } from './action';
import { exportClip } from './file';
import { pickBackground } from './pick-stage-files';
import { makeScenery } from './stage';

/** Actions on one row of the library. */

const NO_CLIP = text`Select a clip in the library.`;

function laneOf({ content }: Editor, path: string): StripLane | undefined {
  return STRIP_LANES.find((lane) => sourceSeconds(content.getState(), lane, path));
}

export function makeCharacter(path: string): Action {
  return {
    id: 'library.character',
    label: text`Use as the character`,
    whyDisabled(editor) {
      if (contextOf(editor).character.model === path) return text`It is the character already.`;
      const file = editor.content.getState().files[path];
      return file?.rig.kind === 'skeleton' ? null : text`It has no skeleton.`;
    },
    run: (editor) => changeModel(editor, path),
  };
}

export function addToTimeline(file: string, clip: string | undefined): Action {
  return {
    id: 'library.add',
    label: text`Add to the timeline`,
    whyDisabled: (editor) => (clip === undefined && !laneOf(editor, file) ? NO_CLIP : null),
    run(editor) {
      const lane = laneOf(editor, file);
      if (clip !== undefined) addClip(editor, { file, clip });
      else if (lane) addToLane(lane, file).run(editor);
    },
  };
}

export function removeFromProject(path: string): Action {
  return {
    id: 'library.remove',
    label: text`Remove the file and its strips`,
    whyDisabled: (editor) =>
      contextOf(editor).project.characters.some(({ model }) => model === path)
        ? text`Use another model as the character first.`
        : null,
    run({ document, view }) {
      const { committed, commit } = document.getState();
      commit(text`Remove file`, removeFile(committed, path));
      const { selection } = view.getState();
      if (selection.kind !== 'file' || selection.path !== path) return;
      view.setState({ selection: { kind: 'none' } });
    },
  };
}

/** Exports the selected clips if the row is among them, and else its own clip or all of its file's. */
export function exportAsSet(file: string, clip: string | undefined): Action {
  const clipsOf = ({ view, content }: Editor): readonly ClipName[] => {
    const selected = selectedClips(view.getState().selection);
    if (clip !== undefined && selected.some((name) => isSameClip(name, { file, clip })))
      return selected;
    const names = content.getState().files[file]?.clips.map(({ name }) => name) ?? [];
    return (clip === undefined ? names : [clip]).map((name) => ({ file, clip: name }));
  };
  return {
    id: 'library.export',
    label: text`Export as a set of clips…`,
    whyDisabled: (editor) => (clipsOf(editor).length > 0 ? null : NO_CLIP),
    run(editor) {
      selectClips(editor, clipsOf(editor));
      exportClip.run(editor);
    },
  };
}

export function startRenaming(file: string, clip: string | undefined): Action {
  return {
    id: 'library.rename',
    label: text`Rename clip`,
    keys: ['F2'],
    whyDisabled: () => (clip === undefined ? NO_CLIP : null),
    run: ({ view }) => clip !== undefined && view.setState({ renamingClip: { file, clip } }),
  };
}

export function replaceWithFile(path: string): Action {
  return {
    id: 'library.replace',
    label: text`Replace the file, keeping its strips…`,
    run(editor) {
      if (path === imageOf(contextOf(editor).project.stage)) return pickBackground.run(editor);
      chooseFiles(async (files) =>
        (await import('./import/replace')).importInPlaceOf(editor, path, files),
      );
    },
  };
}

const PAGES: Record<ViewState['filePage'], Text> = {
  report: text`Import report`,
  bones: text`Bone map`,
  face: text`Face table`,
};

/** Open a page of a file in the inspector: by default the selected file, or else the character's. */
export function showPages(path?: string): Action[] {
  return (['report', 'bones', 'face'] as const).map((filePage) => ({
    id: `file.${filePage}`,
    label: PAGES[filePage],
    run(editor) {
      const { selection, character } = contextOf(editor);
      const shown = path ?? (selection.kind === 'file' ? selection.path : character.model);
      editor.view.setState({ filePage, selection: { kind: 'file', path: shown } });
    },
  }));
}

/** A row's action, for whichever row is selected. */
function onSelected(create: (path: string, clip: string | undefined) => Action): Action {
  const current = ({ view }: Editor): Action | undefined => {
    const { selection } = view.getState();
    return selection.kind === 'file' ? create(selection.path, selection.clip) : undefined;
  };
  return {
    ...create('', undefined),
    whyDisabled(editor) {
      const action = current(editor);
      return action ? (action.whyDisabled?.(editor) ?? null) : text`Select a file in the library.`;
    },
    run: (editor) => current(editor)?.run(editor),
  };
}

const OF_ROWS = [
  addToTimeline,
  exportAsSet,
  makeCharacter,
  makeScenery,
  startRenaming,
  replaceWithFile,
  removeFromProject,
];
export const libraryActions = OF_ROWS.map(onSelected);

/** Puts a file of the library on the timeline. */
export function addToLane(lane: StripLane, file: string): Action {
  return {
    id: `library.${lane}`,
    label:
      lane === 'sounds'
        ? text`Add the sound to the timeline`
        : text`Add the camera to the timeline`,
    run(editor) {
      const { project, character, clipSeconds } = contextOf(editor);
      const dances = layOut(character.layers.at(0)?.strips ?? [], clipSeconds);
      const read = editor.content.getState();
      const start = freeStart(project, lane, dances, read);
      const timing = timingOfDance(dances, start, sourceSeconds(read, lane, file) ?? 0);
      const isAdded = commitMedia(editor, text`Add strip`, () =>
        addInTurn(project, lane, { file, start, ...timing }, read),
      );
      if (isAdded && lane === 'cameras') activateCamera(editor);
    },
  };
}
