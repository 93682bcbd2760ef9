import { text } from '../../../base/text';
import { type Edge, fadeInUntil, fadeOutEnd, fadeOutFrom } from '../../../project/edits/trim';
import type { Span } from '../../../project/spans';
import { contextOf, selectStrips } from '../../state/selection';
import type { TrackArea } from './area';
import { dragEdit, type Press, trackShift } from './drag';
import { createEdgeSnap } from './snap';

/** Where the handle of the fade at one end of a span stands. */
export function fadeHandleTime(span: Span, edge: Edge): number {
  return edge === 'start'
    ? Math.min(span.start + span.strip.fadeIn, span.playEnd)
    : Math.max(fadeOutEnd(span) - (span.end === Infinity ? 0 : span.fadeOut), span.start);
}

export function startFade(area: TrackArea, press: Press, span: Span, edge: Edge): void {
  const { editor } = area;
  const { id } = span.strip;
  const { clipSeconds } = contextOf(editor);
  const from = fadeHandleTime(span, edge);
  const shiftAt = trackShift(area, press, [from], createEdgeSnap(editor));
  const edit = edge === 'start' ? fadeInUntil : fadeOutFrom;
  selectStrips(editor, [id]);
  dragEdit(area, press, {
    label: edge === 'start' ? text`Change fade in` : text`Change fade out`,
    edit: (project, pointer) => edit(project, id, from + shiftAt(pointer), clipSeconds),
  });
}
