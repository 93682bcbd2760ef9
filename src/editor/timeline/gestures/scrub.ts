import { setRangeEdge } from '../../actions/playback';
import type { Pointer } from '../../fields/drag';
import { edgeTimes } from '../../state/edges';
import { seek } from '../../state/playhead';
import type { TrackArea } from './area';
import { dragOnTracks, type Press, trackShift } from './drag';
import { beatTimes, createEdgeSnap, createSnap } from './snap';

/** Moves the playhead by frames, and with Shift from edge to edge. Playback stops. */
export function startScrub(area: TrackArea, press: Press): void {
  const { editor } = area;
  const before = editor.transport.getState().time;
  const [toFrames, toEdges] = [
    createSnap(editor, []),
    createSnap(editor, [...edgeTimes(editor), ...beatTimes(editor)]),
  ];
  function move(pointer: Pointer): void {
    const time = area.time(pointer);
    seek(editor, time + (pointer.shiftKey ? toEdges : toFrames)([time], pointer).shift);
  }
  editor.transport.setState({ playing: false });
  move(press);
  dragOnTracks(area, press, {
    move,
    cancel: () => seek(editor, before),
  });
}

/** Drags one end of the play range. */
export function startRangeDrag(area: TrackArea, press: Press, edge: 'start' | 'end'): void {
  const { editor } = area;
  const { range } = editor.transport.getState();
  if (!range) return;
  const { start, end } = range;
  const frame = 1 / editor.document.getState().project.fps;
  const from = range[edge];
  const shiftAt = trackShift(area, press, [from], createEdgeSnap(editor));
  dragOnTracks(area, press, {
    move(pointer) {
      const time = from + shiftAt(pointer);
      const kept = edge === 'start' ? Math.min(time, end - frame) : Math.max(time, start + frame);
      setRangeEdge(editor, edge, Math.max(0, kept));
    },
    cancel: () => editor.transport.setState({ range }),
  });
}
