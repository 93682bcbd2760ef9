import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Text } from '../../../base/text';
import type { TimedItem, TimedRef } from '../../../project/edits/timed';
import { deleteSelection } from '../../actions/delete';
import { copy, cut, duplicateSelection, pasteAtPlayhead } from '../../actions/edit';
import { split, trimActions } from '../../actions/strips';
import { say, t } from '../../locale/language';
import { useContent, useEditor, useTimeline, useView } from '../../state/editor';
import { boxOf, isInView, xOf } from '../../state/scale';
import { select, selectTimed } from '../../state/selection';
import { formatTimeWithUnit, useTimeUnit } from '../../state/time-unit';
import { ContextMenu } from '../../ui/ContextMenu';
import { classes } from '../../ui/classes';
import { useTrackArea } from '../gestures/area';
import type { Press } from '../gestures/drag';
import lane from '../media/Media.module.css';
import { startTimedFade, startTimedMove, startTimedTrim, type TimedPress } from './gestures';
import styles from './Timed.module.css';

export interface TimedEntry {
  at: TimedRef;
  item: TimedItem;
  name: string;
  /** Why it has no effect. */
  problem?: Text;
}

const MENU = [
  cut,
  copy,
  pasteAtPlayhead,
  duplicateSelection,
  deleteSelection,
  split,
  ...trimActions,
];
const EDGES = ['start', 'end'] as const;

/** A row of the timeline for items that hold from a start to an end. It shows only if it has some. */
export function TimedRow({ title, entries }: { title: string; entries: TimedEntry[] }): ReactNode {
  const editor = useEditor();
  if (entries.length === 0) return null;
  return (
    <div className={classes(lane.lane, styles.row)}>
      <div className={lane.head}>
        <h2>{title}</h2>
      </div>
      <ContextMenu actions={MENU}>
        <div className={lane.track} onPointerDown={() => select(editor, { kind: 'none' })}>
          {entries
            .toSorted((a, b) => a.item.start - b.item.start)
            .map((entry) => (
              <TimedBar key={entry.at.index} title={title} {...entry} />
            ))}
        </div>
      </ContextMenu>
    </div>
  );
}

function TimedBar({ at, item, name, problem, title }: TimedEntry & { title: string }): ReactNode {
  const area = useTrackArea();
  const unit = useTimeUnit();
  const scale = useTimeline((timeline) => timeline.scale);
  const selected = useView(
    ({ selection: s }) => s.kind === 'timed' && s.lane === at.lane && s.index === at.index,
  );
  // One that never ends is drawn to the end of the timeline, where it can be trimmed.
  const end = useContent(
    ({ durationSeconds }) => item.end ?? Math.max(durationSeconds, item.start + 1),
  );
  const faded = {
    start: Math.max(0, item.start - item.fadeIn),
    end: item.end === undefined ? end : end + item.fadeOut,
  };
  if (!isInView(scale, faded.start, faded.end) && !selected) return null;

  const box = boxOf(scale, item.start, end);
  const grip = (start: (held: TimedPress) => void) => (press: Press) => {
    press.stopPropagation();
    selectTimed(area.editor, at);
    if (press.button === 0) start({ area, press, ref: at, item, end });
  };
  const [from, to] = [item.start, end].map((time) => formatTimeWithUnit(unit, time));
  return (
    <>
      <i className={styles.fadeIn} style={boxOf(scale, faded.start, item.start)} />
      <i className={styles.fadeOut} style={boxOf(scale, end, faded.end)} />
      <button
        type="button"
        className={classes(lane.strip, problem && lane.broken)}
        style={box}
        title={problem && say(problem)}
        data-selected={selected || undefined}
        aria-pressed={selected}
        aria-label={t`${title}, ${name}: ${from} to ${to}`}
        onPointerDown={grip(startTimedMove)}
        onClick={() => selectTimed(area.editor, at)}
        onContextMenu={() => selectTimed(area.editor, at)}
      >
        <span className={lane.label} style={{ left: Math.max(0, -box.left) }}>
          {problem && <TriangleAlert size={11} aria-hidden />}
          <span>{name}</span>
        </span>
        {EDGES.map((edge) => (
          <i
            key={edge}
            className={classes(lane.edge, lane[edge])}
            onPointerDown={grip((held) => startTimedTrim(held, edge))}
          />
        ))}
        {EDGES.filter((edge) => item[edge] !== undefined).map((edge) => (
          <i
            key={edge}
            className={lane.fade}
            style={{ left: xOf(scale, faded[edge]) - box.left }}
            onPointerDown={grip((held) => startTimedFade(held, edge))}
          />
        ))}
      </button>
    </>
  );
}
