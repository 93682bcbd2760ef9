import { type JSX, useMemo } from 'react';
import { stoppingPoint } from '../../../base/interrupt';
import { createFloorMarks } from '../../../stage/floor-marks';
import { useContent, useEditor } from '../../state/editor';
import { memoizeLast } from '../../state/memoize';
import type { CharacterProps } from '../canvas/context';
import { useStep } from '../canvas/frame';
import { Owned } from '../canvas/Owned';
import { useSlices } from '../canvas/slices';
import { createTracker, type FloorTrail } from '../compare/trail';

/** The trail is computed a second at a time, and shown this many either side of the playhead. */
const TRAIL_SECONDS = 4;

/** The root's path and the footprints around the playhead. */
export function Trail({ instance, evaluator }: CharacterProps): JSX.Element {
  const { transport } = useEditor();
  const durationSeconds = useContent((content) => content.durationSeconds);
  const marks = useMemo(() => createFloorMarks(instance.sizeMetres), [instance]);
  const showAround = useMemo(() => {
    const track = createTracker(evaluator);
    const trails = new Map<number, FloorTrail>();
    return memoizeLast((now: number) => {
      const last = Math.min(now + TRAIL_SECONDS + 1, durationSeconds);
      const first = Math.max(0, now - TRAIL_SECONDS);
      for (const at of trails.keys()) if (at < first || at >= last) trails.delete(at);
      for (let at = first; at < last; at++) {
        if (trails.has(at)) continue;
        trails.set(at, track(at, Math.min(at + 1, durationSeconds)));
        stoppingPoint();
      }
      const inOrder = [...trails].sort(([a], [b]) => a - b).map(([, trail]) => trail);
      marks.show(
        inOrder.flatMap(({ path }) => path),
        inOrder.flatMap(({ prints }) => prints),
      );
    });
  }, [evaluator, durationSeconds, marks]);
  const inSlices = useSlices();
  useStep('overlay', () => {
    const now = Math.floor(transport.getState().time);
    inSlices(() => showAround(now));
  });
  return <Owned value={marks} />;
}
