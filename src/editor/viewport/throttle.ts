import { useThree } from '@react-three/fiber';
import { useEffect, useRef } from 'react';
import { useEditor } from '../state/editor';
import { useStep } from './canvas/frame';

/** What software WebGL can draw at a usable rate, and in one tolerable pause. */
const MOST_MOVING_PIXELS = 400_000;
const MOST_STILL_PIXELS = 2_400_000;
const STILL_AFTER_MILLISECONDS = 500;

/**
 * Software WebGL is slow and has no antialiasing, so it draws small while anything moves and larger
 * than the screen once all is still. It bypasses fiber's `dpr`, which would render in React.
 */
export function SoftwareResolution(): null {
  const isStill = useRef(false);
  const timer = useRef<number>(undefined);
  useStep('canvas', ({ gl, size, invalidate }) => {
    const [most, pixels] = isStill.current ? [2, MOST_STILL_PIXELS] : [1, MOST_MOVING_PIXELS];
    const ratio = Math.min(most, Math.sqrt(pixels / (size.width * size.height)));
    if (ratio !== gl.getPixelRatio()) gl.setPixelRatio(ratio);
    clearTimeout(timer.current);
    if (!isStill.current) {
      timer.current = window.setTimeout(() => {
        isStill.current = true;
        invalidate();
      }, STILL_AFTER_MILLISECONDS);
    }
    isStill.current = false;
  });
  return null;
}

const AUTOSAVE_PAUSE_MILLISECONDS = 400;

/** While an autosave is late, pauses after each draw so that the database can answer. */
export function PauseForAutosave(): null {
  const { session } = useEditor();
  const setFrameloop = useThree((state) => state.setFrameloop);
  const timer = useRef<number>(undefined);
  useStep('canvas', () => {
    if (!session.getState().isWriteLate) return;
    setFrameloop('never');
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => setFrameloop('demand'), AUTOSAVE_PAUSE_MILLISECONDS);
  });
  useEffect(
    () =>
      session.subscribe((now, before) => {
        if (before.isWriteLate && !now.isWriteLate) setFrameloop('demand');
      }),
    [session, setFrameloop],
  );
  return null;
}
