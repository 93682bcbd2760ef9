import { type Text, text } from '../../base/text';
import { STRIP_LANES, type StripLane, sourceSeconds } from '../../project/media';
import type { Action } from '../actions/action';
import { rigsOf } from '../cast/actions';
import { chooseFiles } from '../import/FilePickers';
import { addToLane } from '../media/add';
import type { Editor } from '../state/editor';
import type { ViewState } from '../state/view';
import { addClip } from '../timeline/add-clip';
import { subjectOf } from '../timeline/selection';
import { removeFile, setModel } from './edits';

/** Actions on one row of the library. */

const NO_CLIP = text`Select a clip in the library.`;

function isCharacter({ document }: Editor, path: string): boolean {
  return document.getState().committed.characters.some(({ model }) => model === path);
}

function laneOf({ content }: Editor, path: string): StripLane | undefined {
  return STRIP_LANES.find((lane) => sourceSeconds(content.getState(), lane, path));
}

export function makeCharacter(path: string): Action {
  return {
    id: 'library.character',
    label: text`Use as the character`,
    menu: 'library',
    whyDisabled(editor) {
      if (subjectOf(editor).character.model === path) return text`It is the character already.`;
      const file = editor.content.getState().files[path];
      return file?.rig.kind === 'skeleton' ? null : text`It has no skeleton.`;
    },
    run(editor) {
      const { document, view } = editor;
      const { committed, commit } = document.getState();
      const next = setModel(committed, view.getState().character, path, rigsOf(editor));
      commit(text`Change character`, next);
      view.setState({ selectedNode: null });
    },
  };
}

export function addToTimeline(file: string, clip: string | undefined): Action {
  return {
    id: 'library.add',
    label: text`Add to the timeline`,
    menu: 'library',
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
    menu: 'library',
    whyDisabled: (editor) =>
      isCharacter(editor, path) ? text`Use another model as the character first.` : null,
    run({ document, view }) {
      const { committed, commit } = document.getState();
      commit(text`Remove file`, removeFile(committed, path));
      const { selection } = view.getState();
      if (selection.kind !== 'file' || selection.path !== path) return;
      view.setState({ selection: { kind: 'none' } });
    },
  };
}

export function startRenaming(file: string, clip: string | undefined): Action {
  return {
    id: 'library.rename',
    label: text`Rename clip`,
    menu: 'library',
    keys: ['F2'],
    whyDisabled: () => (clip === undefined ? NO_CLIP : null),
    run: ({ view }) => clip !== undefined && view.setState({ renamingClip: { file, clip } }),
  };
}

export function replaceWithFile(path: string): Action {
  return {
    id: 'library.replace',
    label: text`Replace the file, keeping its strips…`,
    menu: 'library',
    run: (editor) =>
      chooseFiles(async (files) =>
        (await import('../import/replace')).importInPlaceOf(editor, path, files),
      ),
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
    menu: 'view',
    run(editor) {
      const { selection, character } = subjectOf(editor);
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

export const libraryActions: readonly Action[] = [
  ...[addToTimeline, makeCharacter, startRenaming, replaceWithFile, removeFromProject].map(
    onSelected,
  ),
  ...showPages(),
];
