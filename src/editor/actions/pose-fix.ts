import { Quaternion } from 'three';
import { text } from '../../base/text';
import { findStrip } from '../../project/edits/find';
import { fixSelectedBone } from '../state/edits/pose-fix';
import { notifyNoRoom } from '../state/notices';
import { selectStrips } from '../state/selection';
import type { Action } from './action';

/** Adds an empty pose strip for the selected bone, so that its angles can be typed. */
export const addPoseFix: Action = {
  id: 'pose.add',
  label: text`Add a pose fix for the bone`,
  whyDisabled: ({ view }) =>
    view.getState().selectedNode === null
      ? text`Select a bone in the viewport or the bone tree.`
      : null,
  run(editor) {
    const { committed, commit } = editor.document.getState();
    const fixed = fixSelectedBone(editor, committed, new Quaternion());
    if (!fixed) return;
    if (!findStrip(fixed.project, fixed.id)) return notifyNoRoom(editor, text`Pose fix`);
    if (!commit(text`Pose fix`, fixed.project)) return;
    selectStrips(editor, [fixed.id]);
    editor.view.setState({ tool: 'pose' });
  },
};
