import { distinctTimes, indexAtOrBefore } from '../../core/time';
import type { Id } from '../../project/schema';
import { layOut } from '../../project/spans';
import type { Pointer } from '../fields/drag';
import type { Editor } from '../state/editor';
import { nearestFrame } from '../transport/time-unit';
import { subjectOf } from './selection';

const REACH_PIXELS = 8;

export interface Snapped {
  /** What to add to each of the times that were given. */
  shift: number;
  /** The edge that one of them caught on. */
  edge?: number;
}

/** Every time that is worth stopping at, in order, apart from the edges of the `moving` strips. */
export function edgeTimes(editor: Editor, moving: readonly Id[] = []): Float64Array {
  const { character, clipSeconds, project } = subjectOf(editor);
  const { range } = editor.transport.getState();
  const ignored = new Set(moving);
  const edges = character.layers.flatMap(({ strips }) =>
    layOut(
      strips.filter(({ id }) => !ignored.has(id)),
      clipSeconds,
    ).flatMap(({ start, playEnd }) => [start, playEnd]),
  );
  const marks = [0, project.duration ?? 0, range?.start ?? 0, range?.end ?? 0];
  return distinctTimes([...marks, ...edges].filter(Number.isFinite));
}

/** Catches the nearest of `edges` within `reachSeconds`, or else puts the first time on a frame. */
export function snapTimes(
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

/** Snapping to frames, the playhead and the edges of all strips but the `moving` ones. */
export function createEdgeSnap(editor: Editor, moving: readonly Id[] = []): Snap {
  const { time, playing } = editor.transport.getState();
  return createSnap(editor, [...edgeTimes(editor, moving), ...(playing ? [] : [time])]);
}
