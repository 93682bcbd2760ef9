import { Toolbar } from 'radix-ui';
import { type ReactNode, useRef } from 'react';
import { describeFinding, type Finding } from '../../core/quality/finding';
import { say, t } from '../language';
import { useEditor, useTimeline } from '../state/editor';
import { dismiss } from '../state/notices';
import { boxOf, isInView, type Scale } from '../timeline/scale';
import { formatTimeWithUnit, useTimeUnit } from '../transport/time-unit';
import { classes } from '../ui/classes';
import { Tip } from '../ui/Tip';
import styles from './Quality.module.css';
import { useFindings } from './use-findings';
import { visit } from './visit';

const KINDS = ['slide', 'penetration', 'pop'] as const;

/** Marks of one kind that start this close together are shown as the worst of them. */
const CLOSEST_PIXELS = 6;

/** Foot slide, floor penetration and pops along the timeline. The arrow keys step through them. */
export function QualityLane(): ReactNode {
  const editor = useEditor();
  const unit = useTimeUnit();
  const scale = useTimeline((timeline) => timeline.scale);
  const { findings, isFresh } = useFindings();
  const notice = useRef(0);
  const count = (kind: Finding['kind']): number => findings.filter((f) => f.kind === kind).length;
  const names = { slide: t`Slide`, penetration: t`Floor`, pop: t`Pops` };

  function onPick(finding: Finding): void {
    dismiss(editor, notice.current);
    notice.current = visit(editor, finding);
  }

  return (
    <div className={classes(styles.lane, !isFresh && styles.stale)}>
      <div className={styles.head}>
        <h2>{t`Quality`}</h2>
        {isFresh && findings.length === 0 && (
          <span className={styles.clean}>{t`Nothing found`}</span>
        )}
        {KINDS.filter((kind) => count(kind) > 0).map((kind) => (
          <span key={kind} className={styles[kind]}>{`${names[kind]} ${count(kind)}`}</span>
        ))}
      </div>
      <Toolbar.Root className={styles.track} aria-label={t`Quality`} aria-busy={!isFresh}>
        {worstInView(findings, scale).map((finding) => {
          const { kind, start, end, time, side } = finding;
          const sentence = say(describeFinding(finding));
          const when = formatTimeWithUnit(unit, time);
          return (
            <Tip key={`${kind} ${side} ${start}`} label={sentence} hint={when}>
              <Toolbar.Button
                className={classes(styles.mark, styles[kind])}
                style={kind === 'pop' ? boxOf(scale, time, time) : boxOf(scale, start, end)}
                aria-label={t`At ${when}: ${sentence}`}
                onClick={() => onPick(finding)}
              />
            </Tip>
          );
        })}
      </Toolbar.Root>
    </div>
  );
}

function worstInView(findings: readonly Finding[], scale: Scale): Finding[] {
  const cells = new Map<string, Finding>();
  for (const finding of findings) {
    if (!isInView(scale, finding.start, finding.end)) continue;
    const cell = `${finding.kind} ${Math.floor((finding.start * scale.pixelsPerSecond) / CLOSEST_PIXELS)}`;
    if (finding.metres > (cells.get(cell)?.metres ?? 0)) cells.set(cell, finding);
  }
  return [...cells.values()];
}
