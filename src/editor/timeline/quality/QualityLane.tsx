import { type ReactNode, useRef } from 'react';
import type { Finding } from '../../../analyze/quality/finding';
import { fitAllStrips } from '../../actions/fit-body';
import { say, t } from '../../locale/language';
import { useEditor } from '../../state/editor';
import { dismiss } from '../../state/notices';
import { classes } from '../../ui/classes';
import { FindingMarks } from './FindingMarks';
import styles from './Quality.module.css';
import { showFinding } from './show-finding';
import { useFindings } from './use-findings';

const KINDS = ['slide', 'penetration', 'overlap', 'contact', 'lunge', 'pop'] as const;
/** The lane's head has room for this many words. With more, the counts go by their colours. */
const MOST_NAMED = 3;

/** The faults of the motion, on the timeline. The arrow keys step through them. */
export function QualityLane(): ReactNode {
  const editor = useEditor();
  const { findings, isFresh, ask } = useFindings();
  const notice = useRef(0);
  const count = (kind: Finding['kind']): number => findings.filter((f) => f.kind === kind).length;
  const names = {
    slide: t`Slide`,
    penetration: t`Floor`,
    overlap: t`Overlap`,
    contact: t`Contact`,
    lunge: t`Lunges`,
    pop: t`Pops`,
  };
  const kinds = KINDS.filter((kind) => count(kind) > 0);
  const offersFit = isFresh && findings.some(({ fix }) => fix?.kind === 'fit');
  const isCrowded = kinds.length + Number(offersFit) > MOST_NAMED;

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
        {kinds.map((kind) => (
          <span key={kind} className={styles[kind]} title={names[kind]}>
            {isCrowded ? count(kind) : `${names[kind]} ${count(kind)}`}
          </span>
        ))}
        {offersFit && (
          <button
            type="button"
            className={styles.ask}
            title={say(fitAllStrips.label)}
            onClick={() => fitAllStrips.run(editor)}
          >
            {t`Fit all`}
          </button>
        )}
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
