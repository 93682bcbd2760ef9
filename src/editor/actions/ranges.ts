import { type Text, text } from '../../base/text';
import { leadingSpan, wholeCycles } from '../../project/cycles';
import { addRange, removeRange, updateRange } from '../../project/edits/ranges';
import type { NamedRange, Project } from '../../project/schema';
import { countedEnd, layOut, type Span } from '../../project/spans';
import { clipLabel } from '../../runtime/labels';
import { clipOfStrip } from '../../runtime/summary';
import { t } from '../locale/language';
import { commitEdit, type Editor } from '../state/editor';
import { playedPasses } from '../state/passes';
import { contextOf, select, selectedRange } from '../state/selection';
import type { TimeRange } from '../state/transport';
import type { Action } from './action';

/** Adds a range that is named after the clip that plays most of it. */
export function withNewRange(editor: Editor, project: Project, times: TimeRange): Project {
  const strip = leadingSpan(baseSpans(editor), times)?.strip;
  const { files } = editor.content.getState();
  const clip = strip && clipOfStrip(files, contextOf(editor).character.model, strip);
  return addRange(project, { ...times, name: clip ? clipLabel(files, clip) : t`Range` });
}

/** The play range, or else the selected strips, or else the base strip at the playhead. */
function suggestedRange(editor: Editor): TimeRange {
  const { range, time } = editor.transport.getState();
  if (range) return range;
  const { character, clipSeconds, ids } = contextOf(editor);
  const chosen = new Set(ids);
  const selected = character.layers
    .flatMap(({ strips }) => layOut(strips, clipSeconds))
    .filter(({ strip }) => chosen.has(strip.id));
  const under = baseSpans(editor).filter(({ start, playEnd }) => start <= time && time < playEnd);
  const spans = selected.length > 0 ? selected : under.slice(-1);
  if (spans.length === 0) return { start: time, end: time + 1 };
  return {
    start: Math.min(...spans.map(({ start }) => start)),
    end: Math.max(...spans.map(countedEnd)),
  };
}

export const addNamedRange: Action = {
  id: 'namedRange.add',
  label: text`Add a named range`,
  keys: ['Shift+R'],
  run(editor) {
    const { committed } = editor.document.getState();
    const next = withNewRange(editor, committed, suggestedRange(editor));
    if (editor.document.getState().commit(text`Add range`, next))
      select(editor, { kind: 'range', index: committed.ranges.length });
  },
};

function onRange(
  action: Pick<Action, 'id' | 'label' | 'keys'>,
  run: (editor: Editor, range: NamedRange, index: number) => void,
  whyNot: (editor: Editor, range: NamedRange) => Text | null = () => null,
): Action {
  const rangeAt = (editor: Editor, index: number): NamedRange =>
    editor.document.getState().committed.ranges[index];
  return {
    ...action,
    whyDisabled(editor) {
      const index = selectedRange(editor);
      return index === undefined
        ? text`Select a named range.`
        : whyNot(editor, rangeAt(editor, index));
    },
    run(editor) {
      const index = selectedRange(editor);
      if (index !== undefined) run(editor, rangeAt(editor, index), index);
    },
  };
}

export const snapToCycles = onRange(
  { id: 'namedRange.snap', label: text`Snap range to whole cycles` },
  (editor, range, index) => {
    const span = leadingSpan(baseSpans(editor), range);
    const { committed, commit } = editor.document.getState();
    const snapped = span && wholeCycles(span, range, playedPasses(editor, span));
    if (snapped) commit(text`Snap range`, updateRange(committed, index, snapped));
  },
  (editor, range) =>
    leadingSpan(baseSpans(editor), range)
      ? null
      : text`The base layer plays nothing in this range.`,
);

export const playNamedRange = onRange(
  { id: 'namedRange.play', label: text`Play this range` },
  ({ transport }, { start, end }) =>
    transport.setState({ range: { start, end }, time: start, playing: true }),
);

export const deleteNamedRange = onRange(
  { id: 'namedRange.delete', label: text`Delete range` },
  (editor, _, index) => {
    commitEdit(editor, text`Delete range`, (project) => removeRange(project, index));
    select(editor, { kind: 'none' });
  },
);

export const rangeActions: Action[] = [
  addNamedRange,
  playNamedRange,
  snapToCycles,
  deleteNamedRange,
];

/** The strips of the lowest layer that plays any. Ranges snap to their cycles. */
export function baseSpans(editor: Editor): Span[] {
  const { character, clipSeconds } = contextOf(editor);
  const base = character.layers.find(({ mute, strips }) => !mute && strips.length > 0);
  return layOut(base?.strips ?? [], clipSeconds);
}
