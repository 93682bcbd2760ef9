import { type KeyboardEvent, memo, type ReactNode, useState } from 'react';
import { describeFinding, type Finding } from '../../../analyze/quality/finding';
import { say, t } from '../../locale/language';
import { boxOf, isInView, type TimeScale } from '../../state/scale';
import { formatTimeWithUnit, useTimeUnit } from '../../state/time-unit';
import { usePage } from '../../state/use-page';
import { classes } from '../../ui/classes';
import { SharedTip } from '../../ui/Tip';
import styles from './Quality.module.css';

/** Marks of one kind that start this close together are shown as the worst of them. */
const CLOSEST_PIXELS = 6;

interface Props {
  findings: readonly Finding[];
  onPick(finding: Finding): void;
}

/** The buttons of the quality lane's toolbar, with one tooltip between them. */
export function FindingMarks({ findings, onPick }: Props): ReactNode {
  const unit = useTimeUnit();
  const { page, scrolledPixels } = usePage();
  const [pointed, setPointed] = useState<Finding | null>(null);
  return (
    <div className={styles.page} style={{ left: -scrolledPixels }}>
      <Marks {...{ findings, page, onPick }} onPoint={setPointed} />
      {pointed && findings.includes(pointed) && (
        <SharedTip
          key={keyOf(pointed)}
          label={say(describeFinding(pointed))}
          hint={formatTimeWithUnit(unit, pointed.time)}
          at={placeOf(pointed, page)}
          onClose={() => setPointed(null)}
        />
      )}
    </div>
  );
}

const Marks = memo(function Marks(
  props: Props & { page: TimeScale; onPoint(finding: Finding | null): void },
): ReactNode {
  const { findings, page, onPick, onPoint } = props;
  const unit = useTimeUnit();
  return worstInView(findings, page).map((finding, index) => {
    const when = formatTimeWithUnit(unit, finding.time);
    return (
      <button
        key={keyOf(finding)}
        type="button"
        tabIndex={index === 0 ? 0 : -1}
        onKeyDown={stepFocus}
        className={classes(
          styles.mark,
          styles[finding.kind],
          finding.wholeBody && styles.wholeBody,
        )}
        style={placeOf(finding, page)}
        aria-label={t`At ${when}: ${say(describeFinding(finding))}`}
        onClick={() => onPick(finding)}
        onPointerEnter={() => onPoint(finding)}
        onPointerLeave={() => onPoint(null)}
        onFocus={() => onPoint(finding)}
        onBlur={() => onPoint(null)}
      />
    );
  });
});

function stepFocus(event: KeyboardEvent<HTMLElement>): void {
  const marks = [...(event.currentTarget.parentElement?.querySelectorAll('button') ?? [])];
  const at = marks.findIndex((mark) => mark.isSameNode(event.currentTarget));
  const next = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
  if (next === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  marks.at(next % marks.length)?.focus({ preventScroll: true });
}

function keyOf({ kind, side, wholeBody, part, other, start }: Finding): string {
  return `${kind} ${wholeBody ? 'body' : side} ${part} ${other} ${start}`;
}

function placeOf({ kind, start, end, time }: Finding, scale: TimeScale): ReturnType<typeof boxOf> {
  return kind === 'pop' ? boxOf(scale, time, time) : boxOf(scale, start, end);
}

function worstInView(findings: readonly Finding[], scale: TimeScale): Finding[] {
  const cells = new Map<string, Finding>();
  for (const finding of findings) {
    if (!isInView(scale, finding.start, finding.end)) continue;
    const column = Math.floor((finding.start * scale.pixelsPerSecond) / CLOSEST_PIXELS);
    const cell = `${finding.kind} ${finding.wholeBody} ${column}`;
    if (finding.metres > (cells.get(cell)?.metres ?? 0)) cells.set(cell, finding);
  }
  return [...cells.values()];
}
