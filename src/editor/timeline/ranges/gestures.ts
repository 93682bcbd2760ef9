import { text } from '../../../base/text';
import { cycleTimes } from '../../../project/cycles';
import { moveRange, updateRange } from '../../../project/edits/ranges';
import { baseSpans, withNewRange } from '../../actions/ranges';
import { edgeTimes } from '../../state/edges';
import type { Editor } from '../../state/editor';
import { playedPasses } from '../../state/passes';
import { visibleRange } from '../../state/scale';
import { select } from '../../state/selection';
import type { TrackArea } from '../gestures/area';
import { dragEdit, type Press, trackShift } from '../gestures/drag';
import { createSnap, type Snap } from '../gestures/snap';

/** Snapping to the base layer's cycles, to strips' edges and to the other ranges. */
function createRangeSnap(editor: Editor, moving?: number): Snap {
  const { ranges } = editor.document.getState().committed;
  const { durationSeconds } = editor.content.getState();
  const until = Math.max(durationSeconds, 2 * visibleRange(editor.timeline.getState().scale).end);
  return createSnap(editor, [
    ...baseSpans(editor).flatMap((span) => cycleTimes(span, until, playedPasses(editor, span))),
    ...edgeTimes(editor),
    ...ranges.flatMap(({ start, end }, index) => (index === moving ? [] : [start, end])),
  ]);
}

/** Draws a new range from the press to the pointer, in either direction. */
export function startNewRange(area: TrackArea, press: Press): void {
  const { editor } = area;
  const snap = createRangeSnap(editor);
  const pressed = area.time(press);
  const anchor = Math.max(0, pressed + snap([pressed], press).shift);
  const shiftAt = trackShift(area, press, [pressed], snap);
  select(editor, { kind: 'range', index: editor.document.getState().committed.ranges.length });
  dragEdit(area, press, {
    label: text`Add range`,
    click: () => select(editor, { kind: 'none' }),
    edit(project, pointer) {
      const time = pressed + shiftAt(pointer);
      const stretch = { start: Math.min(anchor, time), end: Math.max(anchor, time) };
      return withNewRange(editor, project, stretch);
    },
  });
}

/** Drags one end of a range, or without an `edge`, the whole of it. */
export function startRangeEdit(
  area: TrackArea,
  press: Press,
  index: number,
  edge?: 'start' | 'end',
): void {
  const { editor } = area;
  const range = editor.document.getState().committed.ranges[index];
  const times = edge ? [range[edge]] : [range.start, range.end];
  const shiftAt = trackShift(area, press, times, createRangeSnap(editor, index));
  select(editor, { kind: 'range', index });
  dragEdit(area, press, {
    label: edge ? text`Resize range` : text`Move range`,
    cursor: edge ? 'ew-resize' : 'grabbing',
    edit: (project, pointer) =>
      edge
        ? updateRange(project, index, { [edge]: range[edge] + shiftAt(pointer) })
        : moveRange(project, index, shiftAt(pointer)),
  });
}
