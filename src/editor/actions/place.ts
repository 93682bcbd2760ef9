import { text } from '../../base/text';
import { findStrips } from '../../project/edits/find';
import { meetDancer, stripsBefore } from '../../project/edits/medley';
import type { Strip } from '../../project/schema';
import { byStart } from '../../project/spans';
import { commitEdit, type Editor } from '../state/editor';
import { contextOf } from '../state/selection';
import type { Action } from './action';

/** The selected strips that hold the character to their own spot, and follow another. */
function laterNumbers(editor: Editor): Strip[] {
  const { project, ids } = contextOf(editor);
  return findStrips(project, ids)
    .filter(
      ({ layer, strip }) =>
        strip.root === 'authored' && stripsBefore(layer.strips, strip).length > 0,
    )
    .map(({ strip }) => strip)
    .sort(byStart);
}

export const startAtDancer: Action = {
  id: 'strip.startAtDancer',
  label: text`Start where the dancer stands`,
  whyDisabled: (editor) =>
    laterNumbers(editor).length > 0
      ? null
      : text`Select a strip that follows another and keeps its authored position.`,
  run(editor) {
    const dancer = editor.content.getState().cast[contextOf(editor).characterIndex]?.bound;
    if (!dancer) return;
    commitEdit(editor, startAtDancer.label, (project) =>
      laterNumbers(editor).reduce((now, { id }) => meetDancer(now, id, dancer), project),
    );
  },
};
