import { useLayoutEffect } from 'react';
import { useEditor } from '../state/editor';

/** Calls `show` after each render and whenever the playhead moves, to write to the DOM directly. */
export function usePlayhead(show: (time: number) => void): void {
  const { transport } = useEditor();
  useLayoutEffect(() => {
    show(transport.getState().time);
    return transport.subscribe(({ time }) => show(time));
  });
}
