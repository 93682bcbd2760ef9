import { Repeat } from 'lucide-react';
import type { ReactNode } from 'react';
import { EPSILON_SECONDS } from '../../../base/time';
import type { NamedRange } from '../../../project/schema';
import { playNamedRange, rangeActions } from '../../actions/ranges';
import { runAction } from '../../actions/status';
import { t } from '../../locale/language';
import { useDocument, useTimeline, useView } from '../../state/editor';
import { boxOf } from '../../state/scale';
import { select } from '../../state/selection';
import { formatTimeWithUnit, useTimeUnit } from '../../state/time-unit';
import { ContextMenu } from '../../ui/ContextMenu';
import { useTrackArea } from '../gestures/area';
import type { Press } from '../gestures/drag';
import { startNewRange, startRangeEdit } from './gestures';
import styles from './Ranges.module.css';

const ROW_PIXELS = 21;
const MOST_ROWS = 4;

/** The named ranges, each of which is exported as a clip. Dragging beside them draws another. */
export default function RangeLane(): ReactNode {
  const area = useTrackArea();
  const ranges = useDocument(({ project }) => project.ranges);
  const rows = stack(ranges);
  return (
    <div className={styles.lane}>
      <div className={styles.head}>
        <h2>{t`Ranges`}</h2>
      </div>
      <ContextMenu actions={rangeActions}>
        <div
          className={styles.track}
          title={t`Drag to add a range, and export it as a clip of its own`}
          style={{ height: (Math.max(0, ...rows) + 1) * ROW_PIXELS + 5 }}
          onPointerDown={(press) => press.button === 0 && startNewRange(area, press)}
        >
          {ranges.map((range, index) => (
            <RangeBar key={index} range={range} index={index} row={rows[index]} />
          ))}
        </div>
      </ContextMenu>
    </div>
  );
}

function RangeBar(props: { range: NamedRange; index: number; row: number }): ReactNode {
  const { range, index, row } = props;
  const area = useTrackArea();
  const unit = useTimeUnit();
  const scale = useTimeline((timeline) => timeline.scale);
  const selected = useView(
    ({ selection }) => selection.kind === 'range' && selection.index === index,
  );
  const choose = (): void => select(area.editor, { kind: 'range', index });
  const grip = (edge?: 'start' | 'end') => (press: Press) => {
    press.stopPropagation();
    if (press.button === 0) startRangeEdit(area, press, index, edge);
    else choose();
  };
  const [from, to] = [range.start, range.end].map((time) => formatTimeWithUnit(unit, time));
  return (
    <button
      type="button"
      className={styles.range}
      style={{ ...boxOf(scale, range.start, range.end), top: row * ROW_PIXELS + 3 }}
      data-selected={selected || undefined}
      aria-pressed={selected}
      aria-label={t`Range ${range.name}: ${from} to ${to}`}
      onPointerDown={grip()}
      onClick={choose}
      onContextMenu={choose}
      onDoubleClick={() => runAction(area.editor, playNamedRange)}
    >
      <i onPointerDown={grip('start')} />
      {range.loop && <Repeat size={11} aria-hidden />}
      <span>{range.name}</span>
      <i onPointerDown={grip('end')} />
    </button>
  );
}

/** For each range, the first row in which it covers no earlier one. */
function stack(ranges: readonly NamedRange[]): number[] {
  const rows: number[] = [];
  for (const { start, end } of ranges) {
    const taken = rows.filter(
      (_, i) => Math.min(end, ranges[i].end) - Math.max(start, ranges[i].start) > EPSILON_SECONDS,
    );
    let row = 0;
    while (row < MOST_ROWS - 1 && taken.includes(row)) row++;
    rows.push(row);
  }
  return rows;
}
