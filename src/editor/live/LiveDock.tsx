import { lazy, type ReactNode, Suspense } from 'react';
import { useView } from '../state/editor';
import styles from './Pads.module.css';

const Pads = lazy(() => import('./Pads'));

/** Holds the timeline, and in live mode, each layer's pad of cues beside it. */
export function LiveDock({ children }: { children: ReactNode }): ReactNode {
  const isLive = useView(({ live }) => live !== null);
  return (
    <div className={styles.dock}>
      <div className={styles.timeline}>{children}</div>
      <Suspense>{isLive && <Pads />}</Suspense>
    </div>
  );
}
