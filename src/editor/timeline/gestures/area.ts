import { createContext, useContext } from 'react';
import type { Layer } from '../../../project/schema';
import type { Pointer } from '../../fields/drag';
import type { Editor } from '../../state/editor';
import { ROW_PIXELS, timeAt } from '../../state/scale';

type Point = Pick<Pointer, 'clientX' | 'clientY'>;

/** Converts pointer positions to the timeline's pixels, times and rows, for gestures. */
export interface TrackArea {
  editor: Editor;
  /** Pixels from the left edge of the tracks. */
  x(point: Point): number;
  /** Pixels from the top of the highest layer. */
  y(point: Point): number;
  time(point: Point): number;
  /** Rows count from the top, so row 0 is the last layer. */
  row(point: Point): number;
  /** The element that scrolls through the layers. */
  scroller(): HTMLElement | null;
}

export function createTrackArea(
  editor: Editor,
  tracks: () => HTMLElement | null,
  scroller: () => HTMLElement | null,
): TrackArea {
  const x = ({ clientX }: Point): number => clientX - (tracks()?.getBoundingClientRect().left ?? 0);
  const y = ({ clientY }: Point): number => {
    const element = scroller();
    return element ? clientY - element.getBoundingClientRect().top + element.scrollTop : 0;
  };
  return {
    editor,
    x,
    y,
    time: (point) => timeAt(editor.timeline.getState().scale, x(point)),
    row: (point) => Math.floor(y(point) / ROW_PIXELS),
    scroller,
  };
}

export function layerInRow(layers: readonly Layer[], row: number): Layer | undefined {
  return layers[layers.length - 1 - row];
}

export const TrackAreaContext = createContext<TrackArea | null>(null);

export function useTrackArea(): TrackArea {
  const area = useContext(TrackAreaContext);
  if (!area) throw new Error('Parts of the timeline must be inside a Timeline.');
  return area;
}
