import { text } from '../../base/text';
import { updateCharacter } from '../../project/edits/settings';
import { commitEdit } from '../state/editor';
import { contextOf } from '../state/selection';
import type { Action } from './action';

export const clearPath: Action = {
  id: 'character.clearPath',
  label: text`Clear path`,
  whyDisabled: (editor) =>
    contextOf(editor).character.path ? null : text`The character has no path.`,
  run(editor) {
    const { characterIndex } = contextOf(editor);
    commitEdit(editor, clearPath.label, (project) =>
      updateCharacter(project, characterIndex, { path: undefined }),
    );
  },
};
