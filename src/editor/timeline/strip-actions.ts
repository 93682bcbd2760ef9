import { type Text, text } from '../../core/text';
import { EPSILON_SECONDS } from '../../core/time';
import { copyStrips, duplicateStrips, type Pasted, pasteStrips } from '../../project/edits/copy';
import { rippleEnd, rippleRemove, stripsAfter } from '../../project/edits/ripple';
import { splitLinked } from '../../project/edits/split-linked';
import { moveStrips, removeStrips } from '../../project/edits/strips';
import { slip, stretchEnd, type TimeEdit, trimEnd, trimStart } from '../../project/edits/trim';
import { findJoin, setJoinTime } from '../../project/edits/window';
import type { Id, Project } from '../../project/schema';
import { layOut } from '../../project/spans';
import type { Action } from '../actions/action';
import { removeSelected } from '../live/actions';
import { groupToSplit, selectPieces } from '../media/selection';
import type { Editor } from '../state/editor';
import { notify, notifyNoRoom, reportFailure } from '../state/notices';
import { playheadFrame } from '../transport/actions';
import { copyLayer, deleteLayer } from './layer-actions';
import { needsStrips, type Subject, selectStrips, subjectOf } from './selection';

type Naming = Pick<Action, 'id' | 'label' | 'keys'> & Partial<Pick<Action, 'menu'>>;

function needsSelection(editor: Editor): Text | null {
  return subjectOf(editor).layer ? null : text`Select a strip or a layer first.`;
}

/** An action that makes one edit to the selected strips. */
function editing(naming: Naming, edit: (subject: Subject, editor: Editor) => Project): Action {
  return {
    menu: 'strip',
    ...naming,
    whyDisabled: needsStrips,
    run: (editor) =>
      editor.document.getState().commit(naming.label, edit(subjectOf(editor), editor)),
  };
}

function isRippling({ timeline }: Editor): boolean {
  return timeline.getState().ripple;
}

/** The selected strips at `time`. With none selected, those of the selected layer, or of all. */
function stripsAt({ character, clipSeconds, ids, layer }: Subject, time: number): Id[] {
  return (layer && ids.length === 0 ? [layer] : character.layers)
    .flatMap(({ strips }) => layOut(strips, clipSeconds))
    .filter(
      ({ start, playEnd }) => start < time - EPSILON_SECONDS && playEnd > time + EPSILON_SECONDS,
    )
    .map(({ strip }) => strip.id)
    .filter((id) => ids.length === 0 || ids.includes(id));
}

function splitAtPlayhead(editor: Editor): void {
  const subject = subjectOf(editor);
  const { time } = editor.transport.getState();
  const { project, later, refusals, caveats } = splitLinked(
    subject.project,
    groupToSplit(editor, stripsAt(subject, time)),
    time,
    subject.clipSeconds,
    editor.content.getState(),
  );
  if (!editor.document.getState().commit(text`Split strip`, project)) return;
  if (project === subject.project && refusals.length === 0) {
    notify(editor, text`Put the playhead inside a strip to split it.`);
  }
  for (const refusal of refusals) notify(editor, refusal);
  for (const caveat of caveats) notify(editor, caveat, { tone: 'warning' });
  selectPieces(editor, later);
}

export const split: Action = {
  id: 'strip.split',
  label: text`Split at playhead`,
  menu: 'strip',
  keys: ['S'],
  run(editor) {
    try {
      splitAtPlayhead(editor);
    } catch (error) {
      // A piece of a sound or a camera would start after the timeline's limit.
      reportFailure(editor, error);
    }
  },
};

function commitCopies(editor: Editor, label: Text, { project, ids }: Pasted): void {
  if (ids.length === 0) notifyNoRoom(editor, label);
  else {
    editor.document.getState().commit(label, project);
    selectStrips(editor, ids);
  }
}

export const duplicate: Action = {
  id: 'strip.duplicate',
  label: text`Duplicate`,
  menu: 'edit',
  keys: ['Mod+D', 'Shift+D'],
  whyDisabled: (editor) =>
    subjectOf(editor).selection.kind === 'layer' ? needsSelection(editor) : needsStrips(editor),
  run(editor) {
    const { project, ids, clipSeconds } = subjectOf(editor);
    if (ids.length === 0) return copyLayer.run(editor);
    commitCopies(editor, text`Duplicate strips`, duplicateStrips(project, ids, clipSeconds));
  },
};

/** Deleting a blend window leaves a cut where the window began. */
function withoutWindow({ project, clipSeconds }: Subject, id: Id): Project {
  const b = findJoin(project, id, clipSeconds)?.b;
  return b?.from ? setJoinTime(project, id, 'aEnd', b.start, clipSeconds) : project;
}

export const deleteSelection: Action = {
  id: 'strip.delete',
  label: text`Delete`,
  menu: 'edit',
  keys: ['Delete', 'Backspace'],
  whyDisabled: needsSelection,
  run(editor) {
    const subject = subjectOf(editor);
    const { project, ids, selection, clipSeconds } = subject;
    const { commit } = editor.document.getState();
    if (selection.kind === 'layer') return deleteLayer.run(editor);
    if (selection.kind === 'cue' || selection.kind === 'event') return removeSelected.run(editor);
    if (selection.kind === 'window')
      commit(text`Delete blend window`, withoutWindow(subject, selection.id));
    else if (isRippling(editor))
      commit(text`Delete strips`, rippleRemove(project, ids, clipSeconds));
    else commit(text`Delete strips`, removeStrips(project, ids));
    selectStrips(editor, []);
  },
};

const rippleDelete = editing(
  {
    id: 'strip.rippleDelete',
    label: text`Delete and close the gap`,
    menu: 'edit',
    keys: ['Shift+Delete', 'Shift+Backspace'],
  },
  ({ project, ids, clipSeconds }) => rippleRemove(project, ids, clipSeconds),
);

const copy: Action = {
  id: 'strip.copy',
  label: text`Copy`,
  menu: 'edit',
  keys: ['Mod+C'],
  whyDisabled: needsStrips,
  run(editor) {
    const { project, ids } = subjectOf(editor);
    editor.timeline.setState({ clipboard: copyStrips(project, ids) });
  },
};

const cut = editing(
  { id: 'strip.cut', label: text`Cut`, menu: 'edit', keys: ['Mod+X'] },
  (subject, editor) => {
    copy.run(editor);
    return removeStrips(subject.project, subject.ids);
  },
);

export const paste: Action = {
  id: 'strip.paste',
  label: text`Paste at playhead`,
  menu: 'edit',
  keys: ['Mod+V'],
  whyDisabled(editor) {
    if (editor.timeline.getState().clipboard.length === 0) return text`Copy a strip first.`;
    return subjectOf(editor).character.layers.length > 0 ? null : text`Add a layer first.`;
  },
  run(editor) {
    const { project, character, layer = character.layers[0] } = subjectOf(editor);
    const { clipboard } = editor.timeline.getState();
    const pasted = pasteStrips(project, clipboard, layer.id, playheadFrame(editor));
    commitCopies(editor, text`Paste strips`, pasted);
  },
};

function nudging(naming: Naming, frames: number): Action {
  return editing(naming, ({ project, ids }, editor) => {
    const later = isRippling(editor) ? stripsAfter(project, ids) : [];
    return moveStrips(project, [...ids, ...later], frames / project.fps);
  });
}

function slipping(naming: Naming, frames: number): Action {
  return editing(naming, ({ project, ids, clipSeconds }) =>
    ids.reduce((now, id) => slip(now, id, frames / project.fps, clipSeconds), project),
  );
}

function toPlayhead(naming: Naming, plain: TimeEdit): Action {
  return editing(naming, ({ project, ids, clipSeconds }, editor) => {
    const edit = isRippling(editor) && plain !== trimStart ? rippleEnd(plain) : plain;
    return ids.reduce((now, id) => edit(now, id, playheadFrame(editor), clipSeconds), project);
  });
}

export const clipboardActions: Action[] = [
  cut,
  copy,
  paste,
  duplicate,
  deleteSelection,
  rippleDelete,
];

export const cuttingActions: Action[] = [
  split,
  toPlayhead(
    { id: 'strip.trimStart', label: text`Trim start to playhead`, keys: ['['] },
    trimStart,
  ),
  toPlayhead({ id: 'strip.trimEnd', label: text`Trim end to playhead`, keys: [']'] }, trimEnd),
  toPlayhead(
    { id: 'strip.stretch', label: text`Stretch end to playhead`, keys: ['}'] },
    stretchEnd,
  ),
];

export const movingActions: Action[] = [
  nudging({ id: 'strip.earlier', label: text`Nudge earlier`, keys: [',', 'Alt+ArrowLeft'] }, -1),
  nudging({ id: 'strip.later', label: text`Nudge later`, keys: ['.', 'Alt+ArrowRight'] }, 1),
  slipping({ id: 'strip.slipEarlier', label: text`Slip the clip earlier`, keys: ['<'] }, -1),
  slipping({ id: 'strip.slipLater', label: text`Slip the clip later`, keys: ['>'] }, 1),
  editing(
    { id: 'strip.raise', label: text`Move to the layer above`, keys: ['Alt+ArrowUp'] },
    ({ project, ids }) => moveStrips(project, ids, 0, 1),
  ),
  editing(
    { id: 'strip.lower', label: text`Move to the layer below`, keys: ['Alt+ArrowDown'] },
    ({ project, ids }) => moveStrips(project, ids, 0, -1),
  ),
];
