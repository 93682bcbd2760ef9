import { text } from '../../core/text';
import type { Action } from '../actions/action';
import type { Editor } from '../state/editor';
import { addClip } from '../timeline/add-clip';
import { removeFile, setModel } from './edits';

/** Actions on one row of the library. */

function isCharacter({ document }: Editor, path: string): boolean {
  return document.getState().committed.characters.some(({ model }) => model === path);
}

export function makeCharacter(path: string): Action {
  return {
    id: 'library.character',
    label: text`Use as the character`,
    menu: 'edit',
    whyDisabled(editor) {
      if (isCharacter(editor, path)) return text`It is the character already.`;
      const file = editor.content.getState().files[path];
      return file?.rig.kind === 'skeleton' ? null : text`It has no skeleton.`;
    },
    run({ document, view }) {
      const { committed, commit } = document.getState();
      commit(text`Change character`, setModel(committed, view.getState().character, path));
      view.setState({ selectedNode: null });
    },
  };
}

export function addToTimeline(file: string, clip: string): Action {
  return {
    id: 'library.add',
    label: text`Add to the timeline`,
    menu: 'edit',
    run: (editor) => addClip(editor, { file, clip }),
  };
}

export function removeFromProject(path: string): Action {
  return {
    id: 'library.remove',
    label: text`Remove the file and its strips`,
    menu: 'edit',
    whyDisabled: (editor) =>
      isCharacter(editor, path) ? text`Use another model as the character first.` : null,
    run({ document }) {
      const { committed, commit } = document.getState();
      commit(text`Remove file`, removeFile(committed, path));
    },
  };
}
