import type { Text } from '../../base/text';
import type { AddedTimed, TimedRef } from '../../project/edits/timed';
import type { Project } from '../../project/schema';
import type { Editor } from '../state/editor';
import { notify } from '../state/notices';
import { selectedTimed, selectTimed } from '../state/selection';
import type { Action } from './action';

/** What an action does to a timed item. It may give a new item to select, or say why it cannot. */
export type TimedEdit = (
  project: Project,
  ref: TimedRef,
  editor: Editor,
) => Project | AddedTimed | Text;

/** Extends an action on strips to the selected timed item, such as a pin. */
export function orTimed(action: Action, edit: TimedEdit): Action {
  return {
    ...action,
    whyDisabled: (editor) =>
      selectedTimed(editor) ? null : (action.whyDisabled?.(editor) ?? null),
    run(editor) {
      const ref = selectedTimed(editor);
      if (!ref) return action.run(editor);
      commitTimed(editor, action.label, edit(editor.document.getState().committed, ref, editor));
    },
  };
}

export function commitTimed(editor: Editor, label: Text, result: ReturnType<TimedEdit>): void {
  const { commit } = editor.document.getState();
  if ('key' in result) notify(editor, result);
  else if (!('ref' in result)) commit(label, result);
  else if (commit(label, result.project)) selectTimed(editor, result.ref);
}
