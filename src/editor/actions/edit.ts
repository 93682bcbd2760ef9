import { type Text, text } from '../../base/text';
import * as copying from '../../project/edits/copy';
import { withLinked } from '../../project/edits/links';
import { removeGroup } from '../../project/edits/media';
import {
  duplicateTimed,
  findTimed,
  pasteTimed,
  removeTimed,
  type TimedRef,
} from '../../project/edits/timed';
import type { Project } from '../../project/schema';
import type { Editor } from '../state/editor';
import { commitStrips, lengthsOf } from '../state/edits/retime';
import { notifyNoRoom } from '../state/notices';
import { playheadFrame } from '../state/playhead';
import {
  contextOf,
  needsStrips,
  selectedGroup,
  selectGroup,
  selectStrips,
} from '../state/selection';
import type { Action } from './action';
import { deleteSelection, rippleDelete } from './delete';
import { duplicateLayerAction } from './layers';
import { commitTimed, orTimed } from './timed';

/** These work on the selected motion strips, sound or camera, with all that is linked to them. */

function needsGroup(editor: Editor): Text | null {
  const isMedia = selectedGroup(editor).media.some(({ lane }) => lane !== 'markers');
  return isMedia ? null : needsStrips(editor);
}

function commitCopies(editor: Editor, label: Text, pasted: copying.Pasted | undefined): void {
  if (!pasted) notifyNoRoom(editor, label);
  else {
    commitStrips(editor, label, pasted.project);
    selectGroup(editor, pasted);
  }
}

const copyUntimed: Action = {
  id: 'strip.copy',
  label: text`Copy`,
  keys: ['Mod+C'],
  whyDisabled: needsGroup,
  run(editor) {
    const clipboard = copying.copyGroup(contextOf(editor).project, selectedGroup(editor));
    editor.timeline.setState({ clipboard });
  },
};

function copyTimed(project: Project, ref: TimedRef, editor: Editor): Project {
  const item = findTimed(project, ref);
  if (item) editor.timeline.setState({ clipboard: { lane: ref.lane, item } });
  return project;
}

export const copy = orTimed(copyUntimed, copyTimed);

const cutUntimed: Action = {
  id: 'strip.cut',
  label: text`Cut`,
  keys: ['Mod+X'],
  whyDisabled: needsGroup,
  run(editor) {
    copy.run(editor);
    const { project } = contextOf(editor);
    const without = removeGroup(project, withLinked(project, selectedGroup(editor)));
    selectStrips(editor, []);
    commitStrips(editor, cut.label, without);
  },
};

export const cut = orTimed(cutUntimed, (project, ref, editor) => {
  copyTimed(project, ref, editor);
  selectStrips(editor, []);
  return removeTimed(project, ref);
});

export const pasteAtPlayhead: Action = {
  id: 'strip.paste',
  label: text`Paste at playhead`,
  keys: ['Mod+V'],
  whyDisabled: ({ timeline }) => {
    const { clipboard } = timeline.getState();
    return 'lane' in clipboard || clipboard.length > 0 ? null : text`Copy a strip first.`;
  },
  run(editor) {
    const { project, characterIndex: character, layer } = contextOf(editor);
    const place = { time: playheadFrame(editor), character, layer: layer?.id };
    const { clipboard } = editor.timeline.getState();
    if ('lane' in clipboard) {
      const refusal = text`The copy follows a character or a prop that is not here.`;
      commitTimed(editor, pasteAtPlayhead.label, pasteTimed(project, clipboard, place) ?? refusal);
    } else commitCopies(editor, text`Paste strips`, copying.paste(project, clipboard, place));
  },
};

const duplicateUntimed: Action = {
  id: 'strip.duplicate',
  label: text`Duplicate`,
  keys: ['Mod+D', 'Shift+D'],
  whyDisabled: (editor) =>
    contextOf(editor).selection.kind === 'layer' && contextOf(editor).layer
      ? null
      : needsGroup(editor),
  run(editor) {
    const { project, selection } = contextOf(editor);
    if (selection.kind === 'layer') return duplicateLayerAction.run(editor);
    const pasted = copying.duplicate(project, selectedGroup(editor), lengthsOf(editor));
    commitCopies(editor, text`Duplicate strips`, pasted);
  },
};

export const duplicateSelection = orTimed(
  duplicateUntimed,
  (project, ref) => duplicateTimed(project, ref) ?? text`There is no room for a copy after it.`,
);

export const clipboardActions = [
  cut,
  copy,
  pasteAtPlayhead,
  duplicateSelection,
  deleteSelection,
  rippleDelete,
];
