import type { PointerEvent } from 'react';
import type { Text } from '../../../base/text';
import type { Project } from '../../../project/schema';
import { clamp } from '../../../rig/math';
import { changeScale } from '../../actions/timeline';
import { type DragHandlers, followDrag, type Pointer } from '../../fields/drag';
import { withGapsHeld } from '../../state/edits/retime';
import { memoizeLast } from '../../state/memoize';
import { scrolled } from '../../state/scale';
import type { TrackArea } from './area';
import type { Snap } from './snap';

export type Press = PointerEvent<Element>;

export interface TrackDrag extends DragHandlers {
  /** The directions in which the view scrolls while the pointer is held beyond its edge. */
  scrolls?: 'time' | 'layers' | 'both';
}

export interface EditDrag extends Pick<TrackDrag, 'scrolls' | 'cursor' | 'click'> {
  label: Text;
  /** The whole gesture's result so far, from the project as it was before the press. */
  edit(project: Project, pointer: Pointer): Project;
}

/** Pixels a second of scrolling, for each pixel beyond the edge. */
const SCROLL_RATE = 12;
const FARTHEST_PIXELS = 120;
const EDGE_PIXELS = 12;

/** Follows a drag over the timeline, scrolling at the edges. By default it is along time. */
export function dragOnTracks(area: TrackArea, press: Press, drag: TrackDrag): void {
  let last: Pointer | undefined;
  let lastMs = 0;
  let request = 0;
  function scroll(nowMs: number): void {
    request = requestAnimationFrame(scroll);
    const seconds = clamp((nowMs - lastMs) / 1000, 0, 0.05);
    lastMs = nowMs;
    if (last && scrollTowards(area, last, drag.scrolls ?? 'time', seconds)) drag.move(last);
  }
  followDrag(press, {
    cursor: 'ew-resize',
    ...drag,
    move(pointer) {
      request ||= requestAnimationFrame(scroll);
      last = pointer;
      drag.move(pointer);
    },
    end() {
      cancelAnimationFrame(request);
      area.editor.timeline.setState({ guide: null, box: null });
      drag.end?.();
    },
  });
}

/** A drag that previews an edit, makes one undo step on release, and makes none on Escape. */
export function dragEdit(area: TrackArea, press: Press, { label, edit, ...rest }: EditDrag): void {
  const { document, timeline } = area.editor;
  const held = memoizeLast(withGapsHeld);
  dragOnTracks(area, press, {
    ...rest,
    move(pointer) {
      if (timeline.getState().autoFit) timeline.setState({ autoFit: false });
      const { committed, preview } = document.getState();
      preview(held(area.editor, edit(committed, pointer)));
    },
    finish: () => document.getState().commit(label),
    cancel: () => document.getState().discard(),
  });
}

/**
 * Returns a function that gives how far `times` have moved with the pointer since the press, after
 * snapping. It also moves the guide line.
 */
export function trackShift(
  area: TrackArea,
  press: Pointer,
  times: readonly number[],
  snap: Snap,
): (pointer: Pointer) => number {
  const pressedAt = area.time(press);
  return (pointer) => {
    const moved = area.time(pointer) - pressedAt;
    const { shift, edge } = snap(
      times.map((time) => time + moved),
      pointer,
    );
    const time = edge ?? Math.max(0, times[0] + moved + shift);
    area.editor.timeline.setState({ guide: { time, snapped: edge !== undefined } });
    return moved + shift;
  };
}

/** Whether anything scrolled. */
function scrollTowards(
  area: TrackArea,
  pointer: Pointer,
  scrolls: TrackDrag['scrolls'],
  seconds: number,
): boolean {
  const beyond = (at: number, low: number, high: number): number =>
    clamp(at - clamp(at, low, high), -FARTHEST_PIXELS, FARTHEST_PIXELS) * SCROLL_RATE * seconds;
  const { scale } = area.editor.timeline.getState();
  const across =
    scrolls === 'layers' ? 0 : beyond(area.x(pointer), 0, scale.widthPixels - EDGE_PIXELS);
  const next = scrolled(scale, across);
  if (next !== scale) changeScale(area.editor, () => next);

  const scroller = area.scroller();
  if (!scroller || scrolls === 'time') return next !== scale;
  const { top, bottom } = scroller.getBoundingClientRect();
  const before = scroller.scrollTop;
  scroller.scrollTop += beyond(pointer.clientY, top, bottom - EDGE_PIXELS);
  return next !== scale || scroller.scrollTop !== before;
}
