import { distinctTimes, indexAtOrBefore } from '../../../base/time';
import { beatsBetween } from '../../../project/beats';
import type { Group } from '../../../project/edits/links';
import type { Id } from '../../../project/schema';
import type { Pointer } from '../../fields/drag';
import { EMPTY_GROUP, edgeTimes, unmoved } from '../../state/edges';
import type { Editor } from '../../state/editor';
import { visibleRange } from '../../state/scale';
import { contextOf } from '../../state/selection';
import { nearestFrame } from '../../state/time-unit';

const REACH_PIXELS = 8;
const REACH_VIEWS = 20;
/** Beats that would be nearer than this are neither drawn nor snapped to. */
export const CLOSEST_BEATS_PIXELS = 14;

export interface Snapped {
  /** What to add to each of the times that were given. */
  shift: number;
  /** The edge that one of them snapped to. */
  edge?: number;
}

/** The beats that are drawn, and those for some way on either side, since a drag may scroll. */
export function beatTimes(editor: Editor, moving: Group = EMPTY_GROUP): number[] {
  const { scale } = editor.timeline.getState();
  const { start, end } = visibleRange(scale);
  const reach = REACH_VIEWS * (end - start);
  const markers = unmoved(contextOf(editor).project, 'markers', moving);
  const closest = CLOSEST_BEATS_PIXELS / scale.pixelsPerSecond;
  return beatsBetween(markers, { start: start - reach, end: end + reach }, closest).map(
    ({ time }) => time,
  );
}

/** Snaps to the nearest of `edges` within `reachSeconds`, or else the first time to a frame. */
function snapTimes(
  times: readonly number[],
  edges: ArrayLike<number>,
  reachSeconds: number,
  fps: number,
): Snapped {
  let best: Snapped | undefined;
  for (const time of times) {
    const below = indexAtOrBefore(edges, time);
    for (const edge of [edges[below], edges[below + 1]]) {
      const shift = edge - time;
      if (Math.abs(shift) <= Math.abs(best?.shift ?? reachSeconds)) best = { shift, edge };
    }
  }
  return best ?? { shift: nearestFrame(times[0], fps) - times[0] };
}

export type Snap = (times: readonly number[], pointer: Pointer) => Snapped;

/** Snapping to frames and `edges` for one gesture. Ctrl or ⌘ reverses the preference meanwhile. */
export function createSnap(editor: Editor, edges: Iterable<number>): Snap {
  const sorted = distinctTimes(edges);
  const { fps } = editor.document.getState().project;
  return (times, { ctrlKey, metaKey }) => {
    if (editor.preferences.getState().snap === (ctrlKey || metaKey)) return { shift: 0 };
    const reachSeconds = REACH_PIXELS / editor.timeline.getState().scale.pixelsPerSecond;
    return snapTimes(times, sorted, reachSeconds, fps);
  };
}

/** Snapping to frames, the playhead, beats, markers, `more`, and the edges of all but what is `moving`. */
export function createGroupSnap(editor: Editor, moving: Group, more: readonly number[] = []): Snap {
  const { time, playing } = editor.transport.getState();
  const fixed = [...edgeTimes(editor, moving), ...beatTimes(editor, moving), ...more];
  return createSnap(editor, playing ? fixed : [...fixed, time]);
}

/** The same for a drag that changes some motion strips, and nothing else. */
export function createEdgeSnap(editor: Editor, changing: readonly Id[] = []): Snap {
  return createGroupSnap(editor, { ids: changing, media: [] });
}
