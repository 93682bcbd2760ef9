import type { JSX } from 'react';
import { say, t } from '../locale/language';
import { useEditor, useSession } from '../state/editor';
import { Button } from '../ui/Button';
import { Progress } from '../ui/Progress';
import styles from './Notices.module.css';

/** What the worker is doing, with a way to stop it. It fades in late, so quick jobs never show. */
export function JobCard(): JSX.Element | null {
  const { worker } = useEditor();
  const job = useSession((session) => session.job);
  const exporting = useSession(({ dialog }) => dialog === 'export');
  if (!job || exporting) return null;
  return (
    <div className={`${styles.card} ${styles.job}`}>
      <div className={styles.words}>
        <Progress label={say(job.label)} share={job.share} />
      </div>
      <Button onClick={worker.cancel}>{t`Cancel`}</Button>
    </div>
  );
}
