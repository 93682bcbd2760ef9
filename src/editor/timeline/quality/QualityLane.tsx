import { type ReactNode, useRef } from 'react';
import type { Finding } from '../../../analyze/quality/finding';
import { t } from '../../locale/language';
import { useEditor } from '../../state/editor';
import { dismiss } from '../../state/notices';
import { classes } from '../../ui/classes';
import { FindingMarks } from './FindingMarks';
import styles from './Quality.module.css';
import { showFinding } from './show-finding';
import { useFindings } from './use-findings';

const KINDS = ['slide', 'penetration', 'lunge', 'pop'] as const;

/** Foot slide, floor penetration, lunges and pops on the timeline. The arrow keys step through them. */
export function QualityLane(): ReactNode {
  const editor = useEditor();
  const { findings, isFresh, ask } = useFindings();
  const notice = useRef(0);
  const count = (kind: Finding['kind']): number => findings.filter((f) => f.kind === kind).length;
  const names = { slide: t`Slide`, penetration: t`Floor`, lunge: t`Lunges`, pop: t`Pops` };

  function onPick(finding: Finding): void {
    dismiss(editor, notice.current);
    notice.current = showFinding(editor, finding);
  }

  return (
    <div className={classes(styles.lane, !isFresh && styles.stale)}>
      <div className={styles.head}>
        <h2>{t`Quality`}</h2>
        {isFresh && findings.length === 0 && (
          <span className={styles.clean}>{t`Nothing found`}</span>
        )}
        {ask && (
          <button
            type="button"
            className={styles.ask}
            title={t`A motion this long is checked only when you ask, because that takes much memory.`}
            onClick={ask}
          >
            {t`Check now`}
          </button>
        )}
        {KINDS.filter((kind) => count(kind) > 0).map((kind) => (
          <span key={kind} className={styles[kind]}>{`${names[kind]} ${count(kind)}`}</span>
        ))}
      </div>
      <div
        role="toolbar"
        className={styles.track}
        aria-label={t`Quality`}
        aria-busy={!isFresh && !ask}
      >
        <FindingMarks findings={findings} onPick={onPick} />
      </div>
    </div>
  );
}
