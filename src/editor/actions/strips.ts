import { type Text, text } from '../../base/text';
import { EPSILON_SECONDS } from '../../base/time';
import { findSpan, findStrips, type StripPlace } from '../../project/edits/find';
import type { Group } from '../../project/edits/links';
import { withLinked } from '../../project/edits/links';
import { removeMedia } from '../../project/edits/media';
import { rippleRemove, stripsAfter } from '../../project/edits/ripple';
import { splitLinked } from '../../project/edits/split-linked';
import { moveStrips, removeStrips } from '../../project/edits/strips';
import {
  type Edge,
  slip,
  stretchEnd,
  type TimeEdit,
  trimEnd,
  trimStart,
} from '../../project/edits/trim';
import { findJoin, setJoinTime } from '../../project/edits/window';
import { mediaRefs, STRIP_LANES } from '../../project/media';
import type { Id, Project } from '../../project/schema';
import { layOut } from '../../project/spans';
import type { Editor } from '../state/editor';
import { inStep, withGapsHeld } from '../state/edits/retime';
import { notify, reportFailure } from '../state/notices';
import { playheadFrame } from '../state/playhead';
import {
  needsStrips,
  type Subject,
  selectedMedia,
  selectPieces,
  selectStrips,
  subjectOf,
} from '../state/selection';
import type { Action } from './action';
import { copy, cut, duplicate, paste } from './edit';
import { deleteLayer } from './layers';
import { removeSelected } from './live';

type Naming = Pick<Action, 'id' | 'label' | 'keys'> & Partial<Pick<Action, 'menu'>>;

function needsSelection(editor: Editor): Text | null {
  return subjectOf(editor).layer ? null : text`Select a strip or a layer first.`;
}

function commit(editor: Editor, label: Text, edited: Project): void {
  editor.document.getState().commit(label, withGapsHeld(editor, edited));
}

/** An action that makes one edit to the selected strips. */
function editing(naming: Naming, edit: (subject: Subject, editor: Editor) => Project): Action {
  return {
    menu: 'strip',
    ...naming,
    whyDisabled: needsStrips,
    run: (editor) => commit(editor, naming.label, edit(subjectOf(editor), editor)),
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

/** Deleting a blend window leaves a cut where the window began. */
function withoutWindow(editor: Editor, id: Id): Project {
  const { project, clipSeconds } = subjectOf(editor);
  const b = findJoin(project, id, clipSeconds)?.b;
  return b?.from
    ? setJoinTime(project, id, 'aEnd', b.start, clipSeconds, inStep(editor, trimEnd))
    : project;
}

/** The gap of a dance cannot close while its song plays there, so what accompanies it goes too. */
function withGapClosed({ project, ids, clipSeconds }: Subject): Project {
  const levelOf = ({ layer, ...place }: StripPlace): number =>
    place.character.layers.indexOf(layer);
  const chosen = new Set(ids);
  const dances = findStrips(project, ids).filter(
    (place) =>
      place.strip.link !== undefined &&
      findStrips(project, withLinked(project, { ids: [place.strip.id] }).ids).every(
        (other) => chosen.has(other.strip.id) || levelOf(other) > levelOf(place),
      ),
  );
  const linked = withLinked(project, { ids: dances.map(({ strip }) => strip.id) });
  return rippleRemove(removeMedia(project, linked.media), [...ids, ...linked.ids], clipSeconds);
}

export const deleteSelection: Action = {
  id: 'strip.delete',
  label: text`Delete`,
  menu: 'edit',
  keys: ['Delete', 'Backspace'],
  whyDisabled: needsSelection,
  run(editor) {
    const subject = subjectOf(editor);
    const { project, ids, selection } = subject;
    if (selection.kind === 'layer') return deleteLayer.run(editor);
    if (selection.kind === 'cue' || selection.kind === 'event') return removeSelected.run(editor);
    if (selection.kind === 'window')
      commit(editor, text`Delete blend window`, withoutWindow(editor, selection.id));
    else if (isRippling(editor)) commit(editor, text`Delete strips`, withGapClosed(subject));
    else commit(editor, text`Delete strips`, removeStrips(project, ids));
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
  withGapClosed,
);

function nudging(naming: Naming, frames: number): Action {
  return editing(naming, ({ project, ids }, editor) => {
    const later = isRippling(editor) ? stripsAfter(project, ids) : [];
    return moveStrips(project, [...ids, ...later], frames / project.fps);
  });
}

function slipping(naming: Naming, frames: number): Action {
  return editing(naming, ({ project, ids, clipSeconds }, editor) => {
    // One strip of a link slips it all.
    const leaders = new Map(
      findStrips(project, ids)
        .reverse()
        .map(({ strip }) => [strip.link ?? -strip.id, strip.id]),
    );
    const edit = inStep(editor, slip);
    return [...leaders.values()].reduce(
      (now, id) => edit(now, id, frames / project.fps, clipSeconds),
      project,
    );
  });
}

/** Whether an edge can go to the playhead without passing the other edge. If not, it says so. */
export function canReachPlayhead(editor: Editor, edge: Edge, start: number, end: number): boolean {
  const time = playheadFrame(editor);
  if (edge === 'start' ? time < end - EPSILON_SECONDS : time > start + EPSILON_SECONDS) return true;
  notify(
    editor,
    edge === 'start'
      ? text`Put the playhead before the end of the strip.`
      : text`Put the playhead after the start of the strip.`,
  );
  return false;
}

function toPlayhead(naming: Naming, edge: Edge, plain: TimeEdit): Action {
  return editing(naming, ({ project, ids, clipSeconds }, editor) => {
    const edit = inStep(editor, plain, edge === 'end' && isRippling(editor));
    return ids.reduce((now, id) => {
      const span = findSpan(now, id, clipSeconds)?.span;
      const canReach = span && canReachPlayhead(editor, edge, span.start, span.playEnd);
      return canReach ? edit(now, id, playheadFrame(editor), clipSeconds) : now;
    }, project);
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
    'start',
    trimStart,
  ),
  toPlayhead(
    { id: 'strip.trimEnd', label: text`Trim end to playhead`, keys: [']'] },
    'end',
    trimEnd,
  ),
  toPlayhead(
    { id: 'strip.stretch', label: text`Stretch end to playhead`, keys: ['}'] },
    'end',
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

/** What to split: a selected sound or camera, or else `ids`, and with no selection all media too. */
export function groupToSplit(editor: Editor, ids: readonly Id[]): Group {
  const ref = selectedMedia(editor);
  if (ref && ref.lane !== 'markers') return { ids: [], media: [ref] };
  const { project, layer } = subjectOf(editor);
  return { ids, media: layer ? [] : mediaRefs(project, STRIP_LANES) };
}
