import { useThree } from '@react-three/fiber';
import { useEffect, useMemo } from 'react';
import { attempt } from '../../../base/interrupt';
import { yieldToPage } from '../../../stage/yield';
import { useScene } from './context';

const SLICE_MILLISECONDS = 6;

/** Once a frame has had one full slice, the rest of its work waits for a later task. */
let isFrameFull = false;

/** Slices grow a little with the number of `earlier` ones, so that work ends even if its caches are too small. */
function slice(work: () => void, earlier = 0): boolean {
  const deadline = performance.now() + SLICE_MILLISECONDS + earlier / 50;
  return attempt(work, () => performance.now() > deadline);
}

/** `data-behind` tells whoever waits for the picture how much of it is still being worked out. */
function countBehind({ dataset }: HTMLElement, change: 1 | -1): void {
  dataset.behind = String(Number(dataset.behind ?? 0) + change);
}

/**
 * Returns a function that runs `work`, which asks for poses and shows them. After a seek or an edit,
 * fitting and planting may take too long for a frame. Then `work` is run again between frames until
 * it ends, calls meanwhile are dropped, and a draw follows that catches up with them.
 */
export function useSlices(): (work: () => void) => void {
  const { host } = useScene();
  const invalidate = useThree((state) => state.invalidate);
  const state = useMemo(() => ({ isBusy: false, isMounted: true }), []);
  useEffect(() => {
    state.isMounted = true;
    return () => {
      state.isMounted = false;
    };
  }, [state]);

  async function finish(work: () => void): Promise<void> {
    state.isBusy = true;
    countBehind(host, 1);
    try {
      let slices = 0;
      do await yieldToPage();
      while (state.isMounted && !slice(work, ++slices));
    } finally {
      state.isBusy = false;
      countBehind(host, -1);
      invalidate();
    }
  }

  return (work) => {
    if (state.isBusy || (!isFrameFull && slice(work))) return;
    isFrameFull = true;
    queueMicrotask(() => {
      isFrameFull = false;
    });
    void finish(work);
  };
}
