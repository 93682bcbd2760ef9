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
import { withLinks } from '../../state/edits/retime';
import { contextOf, selectStrips } from '../../state/selection';
import type { TrackArea } from './area';
import { dragEdit, type Press, trackShift } from './drag';
import { createEdgeSnap } from './snap';

const TRIM = { start: trimStart, end: trimEnd };
const STRETCH = { start: stretchStart, end: stretchEnd };

/** Drags one end of a strip: a trim, or with Alt, a change of speed. */
export function startTrim(area: TrackArea, press: Press, span: Span, edge: Edge): void {
  const { editor } = area;
  const { id } = span.strip;
  const { project: before, clipSeconds } = contextOf(editor);
  const ripples = edge === 'end' && editor.timeline.getState().ripple;
  const plain = (press.altKey ? STRETCH : TRIM)[edge];
  const edit = withLinks(editor, plain, ripples);
  const from = edge === 'start' ? span.start : span.playEnd;
  const moving = [id, ...(ripples ? stripsAfter(before, [id]) : [])];
  const shiftAt = trackShift(area, press, [from], createEdgeSnap(editor, moving));
  selectStrips(editor, [id]);
  dragEdit(area, press, {
    label: press.altKey ? text`Stretch strip` : text`Trim strip`,
    edit: (project, pointer) => edit(project, id, from + shiftAt(pointer), clipSeconds),
  });
}
