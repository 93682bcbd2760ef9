import { text } from '../../../base/text';
import { stripsAfter } from '../../../project/edits/ripple';
import {
  type Edge,
  stretchEnd,
  stretchStart,
  trimEnd,
  trimStart,
} from '../../../project/edits/trim';
import type { Span } from '../../../project/spans';
import { inStep } from '../../state/edits/retime';
import { contextOf, selectStrips } from '../../state/selection';
import type { Sheet } from './area';
import { carry, dragEdit, type Press } from './drag';
import { createEdgeSnap } from './snap';

const TRIM = { start: trimStart, end: trimEnd };
const STRETCH = { start: stretchStart, end: stretchEnd };

/** Drags one end of a strip: a trim, or with Alt, a change of speed. */
export function startTrim(sheet: Sheet, press: Press, span: Span, edge: Edge): void {
  const { editor } = sheet;
  const { id } = span.strip;
  const { project: before, clipSeconds } = contextOf(editor);
  const ripples = edge === 'end' && editor.timeline.getState().ripple;
  const plain = (press.altKey ? STRETCH : TRIM)[edge];
  const edit = inStep(editor, plain, ripples);
  const from = edge === 'start' ? span.start : span.playEnd;
  const moving = [id, ...(ripples ? stripsAfter(before, [id]) : [])];
  const shiftAt = carry(sheet, press, [from], createEdgeSnap(editor, moving));
  selectStrips(editor, [id]);
  dragEdit(sheet, press, {
    label: press.altKey ? text`Stretch strip` : text`Trim strip`,
    scrolls: 'time',
    cursor: 'ew-resize',
    edit: (project, pointer) => edit(project, id, from + shiftAt(pointer), clipSeconds),
  });
}
