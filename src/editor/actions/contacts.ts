import { type Text, text } from '../../base/text';
import { addMark, footMarks, resetMarks } from '../../project/edits/contacts';
import { findSpan, findStrips } from '../../project/edits/find';
import type { Span } from '../../project/spans';
import type { Side } from '../../rig/roles';
import { commitEdit, type Editor } from '../state/editor';
import { contactsOfStrip } from '../state/edits/contacts';
import { notify } from '../state/notices';
import { playedPasses } from '../state/passes';
import { playheadFrame } from '../state/playhead';
import { contextOf } from '../state/selection';
import type { Action } from './action';

function selectedSpan(editor: Editor): Span | undefined {
  const { project, ids, clipSeconds } = contextOf(editor);
  return findSpan(project, ids[0], clipSeconds)?.span;
}

function markFoot(side: Side, label: Text): Action {
  return {
    id: `strip.mark.${side}`,
    label,
    whyDisabled: (editor) => (contextOf(editor).ids.length === 1 ? null : text`Select one strip.`),
    run(editor) {
      const [span, time] = [selectedSpan(editor), playheadFrame(editor)];
      const member = editor.content.getState().cast[contextOf(editor).characterIndex];
      const found = span && contactsOfStrip(member, span.strip);
      if (!span || !found) notify(editor, text`The strip does not move a pair of feet.`);
      else if (time < span.start || time > span.playEnd) {
        notify(editor, text`Put the playhead inside the strip to mark a foot there.`);
      } else
        commitEdit(editor, label, (project) =>
          addMark(project, footMarks(span, playedPasses(editor, span), side, found), time),
        );
    },
  };
}

export const resetFootMarks: Action = {
  id: 'strip.resetMarks',
  label: text`Reset foot marks`,
  whyDisabled(editor) {
    const { project, ids } = contextOf(editor);
    const isEdited = findStrips(project, ids).some(({ strip }) => strip.contacts);
    return isEdited ? null : text`Select a strip whose foot marks you have changed.`;
  },
  run: (editor) =>
    commitEdit(editor, resetFootMarks.label, (project) =>
      resetMarks(project, contextOf(editor).ids),
    ),
};

export const markActions: Action[] = [
  markFoot('left', text`Mark left foot at playhead`),
  markFoot('right', text`Mark right foot at playhead`),
  resetFootMarks,
];
