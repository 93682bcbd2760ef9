import type { JSX } from 'react';
import styles from './Progress.module.css';

export interface ProgressProps {
  label: string;
  /** From 0 to 1, if it is known. */
  share?: number;
}

export function Progress({ label, share }: ProgressProps): JSX.Element {
  return (
    <label className={styles.progress}>
      <span>{label}</span>
      <progress value={share} />
    </label>
  );
}
