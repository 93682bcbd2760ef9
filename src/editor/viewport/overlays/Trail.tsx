import { type JSX, useMemo } from 'react';
import { createFloorMarks } from '../../../stage/floor-marks';
import { useContent, useEditor } from '../../state/editor';
import { memoizeLast } from '../../state/memoize';
import type { CharacterProps } from '../canvas/context';
import { useStep } from '../canvas/frame';
import { Owned } from '../canvas/Owned';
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
    let cached = new Map<number, FloorTrail>();
    return memoizeLast((now: number) => {
      const last = Math.min(now + TRAIL_SECONDS + 1, durationSeconds);
      const trails = new Map<number, FloorTrail>();
      for (let at = Math.max(0, now - TRAIL_SECONDS); at < last; at++)
        trails.set(at, cached.get(at) ?? track(at, Math.min(at + 1, durationSeconds)));
      cached = trails;
      marks.show(
        [...trails.values()].flatMap(({ path }) => path),
        [...trails.values()].flatMap(({ prints }) => prints),
      );
    });
  }, [evaluator, durationSeconds, marks]);
  useStep('overlay', () => showAround(Math.floor(transport.getState().time)));
  return <Owned value={marks} />;
}
