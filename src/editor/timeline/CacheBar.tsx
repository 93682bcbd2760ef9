import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { t } from '../locale/language';
import { useContent, useEditor, useTimeline } from '../state/editor';
import { boxOf } from '../state/scale';
import styles from './Timeline.module.css';

/** A line along the top of the ruler, as long as the exact physics that has been simulated. */
export function CacheBar(): ReactNode {
  const scale = useTimeline((timeline) => timeline.scale);
  const durationSeconds = useContent((content) => content.durationSeconds);
  const exactSeconds = useStore(useEditor().physics, (physics) => physics.exactSeconds);
  if (exactSeconds === null || durationSeconds <= 0) return null;
  const reach = Math.min(exactSeconds, durationSeconds);
  const percent = Math.floor((100 * reach) / durationSeconds + 1e-3);
  return (
    <div
      className={styles.cache}
      style={boxOf(scale, 0, durationSeconds)}
      title={t`Hair and cloth: ${percent}% simulated`}
    >
      <span style={{ width: boxOf(scale, 0, reach).width }} />
    </div>
  );
}
