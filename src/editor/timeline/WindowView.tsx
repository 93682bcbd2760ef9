import { memo, type ReactNode } from 'react';
import type { Strip } from '../../project/schema';
import type { Span } from '../../project/spans';
import { t } from '../locale/language';
import { boxOf, type TimeScale, xOf } from '../state/scale';
import { select } from '../state/selection';
import { formatTimeWithUnit, type TimeUnit } from '../state/time-unit';
import { useTrackArea } from './gestures/area';
import { pressWindow } from './gestures/move';
import styles from './Strip.module.css';
import { sameProps } from './same-props';

interface Props {
  /** The strip that the window blends into. */
  span: Span;
  end: number;
  scale: TimeScale;
  unit: TimeUnit;
  name: string;
  selected: boolean;
}

/** The share of each of the two strips across a window, in a unit square with Y down. */
const CURVES: Record<Strip['blend'], string> = {
  linear: 'M0 0L1 1M0 1L1 0',
  ease: 'M0 0C.33 0 .67 1 1 1M0 1C.33 1 .67 0 1 0',
  step: 'M.02 1V.1H1M.02 .9H1',
  inertial: 'M0 0C.1 .9 .4 1 1 1M0 1C.1 .1 .4 0 1 0',
};

export const WindowView = memo(function WindowView(props: Props): ReactNode {
  const { span, end, scale, unit, name, selected } = props;
  const area = useTrackArea();
  const box = boxOf(scale, span.start, end);
  const width = (end - span.start) * scale.pixelsPerSecond;
  const cut = (box.left - xOf(scale, span.start)) / width;
  const [from, to] = [span.start, end].map((time) => formatTimeWithUnit(unit, time));
  return (
    <button
      type="button"
      className={styles.window}
      style={box}
      aria-label={t`Blend into ${name}, ${from} to ${to}`}
      aria-pressed={selected}
      tabIndex={selected ? 0 : -1}
      data-selected={selected || undefined}
      onPointerDown={(press) => pressWindow(area, press, span)}
      onClick={() => select(area.editor, { kind: 'window', id: span.strip.id })}
    >
      <svg viewBox={`${cut} 0 ${box.width / width} 1`} preserveAspectRatio="none" aria-hidden>
        <path d={CURVES[span.strip.blend]} />
      </svg>
    </button>
  );
}, sameProps);
