import { type RenderCallback, useFrame, useThree } from '@react-three/fiber';
import { useEffect, useLayoutEffect } from 'react';
import { shallow } from 'zustand/shallow';
import { useEditor } from '../../state/editor';

/** The order of work in a frame. drei places its labels and its cube at 0, and draws at 1. */
const STEPS = { canvas: -4, pose: -3, camera: -2, overlay: -1 };

/**
 * Runs `update` before every draw, and asks for a draw whenever the component renders or unmounts.
 * Read what changes during playback inside `update`, from the stores, so that React is not involved.
 */
export function useStep(step: keyof typeof STEPS, update: RenderCallback): void {
  useFrame(update, STEPS[step]);
  useRedrawOnRender();
}

export function useRedrawOnRender(): void {
  const invalidate = useThree((state) => state.invalidate);
  useLayoutEffect(() => {
    invalidate();
    return invalidate;
  });
}

/** Asks for a draw when state that can change on every frame does, without rendering in React. */
export function useRedrawOnPlayback(): void {
  const { transport, physics, view } = useEditor();
  const invalidate = useThree((state) => state.invalidate);
  useEffect(() => {
    let last: unknown[] = [];
    const check = (): void => {
      const { clipPreview, live } = view.getState();
      const { time } = transport.getState();
      const now = [time, physics.getState().version, clipPreview, live?.revision];
      if (!shallow(now, last)) invalidate();
      last = now;
    };
    check();
    const stops = [transport, physics, view].map((store) => store.subscribe(check));
    return () => {
      for (const stop of stops) stop();
    };
  }, [transport, physics, view, invalidate]);
}
