import type { ReactNode } from 'react';
import { changeScale } from '../actions/timeline';
import { followDrag } from '../fields/drag';
import { useContent, useTimeline } from '../state/editor';
import { scrolled } from '../state/scale';
import { useTrackArea } from './gestures/area';
import type { Press } from './gestures/drag';
import styles from './Timeline.module.css';

/** Shows and moves the view's place in the project. The keyboard does that through the playhead. */
export function Scrollbar(): ReactNode {
  const area = useTrackArea();
  const scale = useTimeline((timeline) => timeline.scale);
  const durationSeconds = useContent((content) => content.durationSeconds);
  const { startSeconds, pixelsPerSecond, widthPixels } = scale;
  const viewSeconds = widthPixels / pixelsPerSecond;
  const allSeconds = Math.max(durationSeconds * 1.1, startSeconds + viewSeconds);
  const left = (startSeconds / allSeconds) * widthPixels;
  const width = (viewSeconds / allSeconds) * widthPixels;

  function onPointerDown(press: Press): void {
    if (press.button !== 0) return;
    const onThumb = press.target !== press.currentTarget;
    const held = onThumb ? area.x(press) : left + width / 2;
    const move = (x: number): void =>
      changeScale(area.editor, () => scrolled(scale, ((x - held) * allSeconds) / viewSeconds));
    if (!onThumb) move(area.x(press));
    followDrag(press, { move: (pointer) => move(area.x(pointer)) });
  }

  return (
    <div className={styles.scrollbar} onPointerDown={onPointerDown}>
      {allSeconds > viewSeconds && <div style={{ left, width }} />}
    </div>
  );
}
