import { text } from '../../../base/text';
import { withLinked } from '../../../project/edits/links';
import { tidy } from '../../../project/edits/patch';
import { rippleMove, stripsAfter } from '../../../project/edits/ripple';
import { moveStrips } from '../../../project/edits/strips';
import type { Id, Project } from '../../../project/schema';
import type { Span } from '../../../project/spans';
import { memoizeLast } from '../../state/memoize';
import { contextOf, select, selectStrips } from '../../state/selection';
import type { TrackArea } from './area';
import { dragEdit, type Press, trackShift } from './drag';
import { startSlip } from './slip';
import { createGroupSnap } from './snap';

/** A pointer that drifts this little sideways is changing layers, not time. */
const STEADY_PIXELS = 4;

/** A press on a strip's body selects it. A drag then moves the selection, or with Alt, slips. */
export function pressStrip(area: TrackArea, press: Press, span: Span): void {
  const { editor } = area;
  const { id } = span.strip;
  const { ids } = contextOf(editor);
  const adding = press.shiftKey || press.ctrlKey || press.metaKey;
  const wasSelected = ids.includes(id);
  const moving = wasSelected ? ids : [...(adding ? ids : []), id];
  selectStrips(editor, moving);
  if (press.button !== 0) return;
  if (press.altKey) {
    startSlip(area, press, span);
    return;
  }
  startMove(area, press, span, moving, () => {
    if (wasSelected) selectStrips(editor, adding ? ids.filter((other) => other !== id) : [id]);
  });
}

/** A press on a blend window selects it. A drag then moves the incoming strip. */
export function pressWindow(area: TrackArea, press: Press, span: Span): void {
  select(area.editor, { kind: 'window', id: span.strip.id });
  if (press.button === 0) startMove(area, press, span, [span.strip.id]);
}

function startMove(area: TrackArea, press: Press, held: Span, ids: Id[], click?: () => void): void {
  const { editor } = area;
  const { ripple } = editor.timeline.getState();
  const carried = ripple ? [...ids, ...stripsAfter(contextOf(editor).project, ids)] : ids;
  // Many moves of the pointer snap to the same place, and the same preview is not compiled again.
  const move = memoizeLast((project: Project, seconds: number, layerSteps: number) =>
    ripple && layerSteps === 0
      ? rippleMove(project, ids, seconds)
      : moveStrips(project, ids, seconds, layerSteps),
  );
  const edges = [held.start, held.playEnd].filter(Number.isFinite);
  const linked = withLinked(contextOf(editor).project, { ids: carried });
  const shiftAt = trackShift(area, press, edges, createGroupSnap(editor, linked));
  const pressedRow = area.row(press);
  dragEdit(area, press, {
    label: ids.length > 1 ? text`Move strips` : text`Move strip`,
    scrolls: 'both',
    cursor: 'grabbing',
    click,
    edit(project, pointer) {
      const layerSteps = pressedRow - area.row(pointer);
      const steady = layerSteps !== 0 && Math.abs(pointer.clientX - press.clientX) < STEADY_PIXELS;
      const seconds = steady ? 0 : tidy(shiftAt(pointer));
      return move(project, seconds, layerSteps);
    },
  });
}
