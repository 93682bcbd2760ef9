import { type KeyboardEvent, type MouseEvent, type ReactNode, useState } from 'react';
import { text } from '../../../base/text';
import {
  addMark,
  type FootMarks,
  type MarkGrip,
  moveMark,
  removeMark,
} from '../../../project/edits/contacts';
import type { Span } from '../../../project/spans';
import { t } from '../../locale/language';
import { commitEdit } from '../../state/editor';
import { boxOf, type TimeScale } from '../../state/scale';
import { formatTimeWithUnit, type TimeUnit } from '../../state/time-unit';
import { classes } from '../../ui/classes';
import { useTrackArea } from '../gestures/area';
import { dragEdit, type Press, trackShift } from '../gestures/drag';
import { pressStrip } from '../gestures/move';
import { createEdgeSnap } from '../gestures/snap';
import styles from './MarkHandles.module.css';
import { type PlacedMark, placeMarks } from './place-marks';
import { useFootMarks } from './use-foot-marks';

interface Props {
  span: Span;
  scale: TimeScale;
  unit: TimeUnit;
}

const MOVE = text`Move foot mark`;
const FRAME_KEYS: Partial<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };
const FOCUS_KEYS: Partial<Record<string, number>> = { ArrowUp: -1, ArrowDown: 1 };

/** Marks that average less than this width would get in the way of dragging their strip. */
const NARROWEST_PIXELS = 6;

/** The foot marks of the selected strip, to be added, dragged and removed. */
export default function MarkHandles({ span, scale, unit }: Props): ReactNode {
  return useFootMarks(span, scale).map((foot) => (
    <FootRow key={foot.side} {...{ foot, scale, unit }} />
  ));
}

function FootRow({ foot, scale, unit }: Omit<Props, 'span'> & { foot: FootMarks }): ReactNode {
  const area = useTrackArea();
  const { editor } = area;
  const { span, side } = foot;
  const [focused, setFocused] = useState(0);
  const placed = placeMarks(foot, scale);
  const seconds = placed.reduce((sum, { start, end }) => sum + end - start, 0);
  if (seconds * scale.pixelsPerSecond < NARROWEST_PIXELS * placed.length && placed.length > 4)
    return null;
  const box = boxOf(scale, span.start, span.playEnd);
  const name = side === 'left' ? t`Left foot` : t`Right foot`;

  function add(event: MouseEvent): void {
    if (event.target !== event.currentTarget) return;
    commitEdit(editor, text`Add foot mark`, (project) => addMark(project, foot, area.time(event)));
  }
  function remove({ index }: PlacedMark): void {
    commitEdit(editor, text`Remove foot mark`, (project) => removeMark(project, foot, index));
  }
  const grip = (mark: PlacedMark, held: MarkGrip) => (press: Press) => {
    press.stopPropagation();
    if (press.button !== 0) return;
    const ends = held === 'both' ? [mark.start, mark.end] : [mark[held]];
    const shiftAt = trackShift(area, press, ends, createEdgeSnap(editor));
    dragEdit(area, press, {
      label: MOVE,
      edit: (project, pointer) =>
        moveMark(project, foot, mark.index, held, ends[0], ends[0] + shiftAt(pointer)),
    });
  };
  function onKeyDown(event: KeyboardEvent<HTMLElement>, mark: PlacedMark): void {
    const [frames, way] = [FRAME_KEYS[event.key], FOCUS_KEYS[event.key]];
    const { previousElementSibling: previous, nextElementSibling: next } = event.currentTarget;
    if (frames) {
      const held = event.shiftKey ? 'end' : event.altKey ? 'start' : 'both';
      commitEdit(editor, MOVE, (project) =>
        moveMark(project, foot, mark.index, held, mark.start, mark.start + frames / unit.fps),
      );
    } else if (way) focus(way > 0 ? next : previous);
    else if (event.key === 'Delete' || event.key === 'Backspace') {
      if (!next) focus(previous);
      remove(mark);
    } else return;
    event.preventDefault();
  }

  return (
    <fieldset
      className={classes(styles.row, styles[side], span.strip.plantFeet && styles.planted)}
      style={box}
      aria-label={name}
      title={t`${name}. Double-click to add or remove a mark.`}
      onPointerDown={(press) => pressStrip(area, press, span)}
      onDoubleClick={add}
    >
      {placed.map((mark, at) => {
        const { left, width } = boxOf(scale, mark.start, mark.end);
        const [from, to] = [mark.start, mark.end].map((time) => formatTimeWithUnit(unit, time));
        return (
          <div
            key={`${mark.pass} ${mark.index}`}
            className={styles.mark}
            style={{ left: left - box.left, width }}
            role="slider"
            tabIndex={at === Math.min(focused, placed.length - 1) ? 0 : -1}
            aria-label={t`${name} down`}
            aria-valuenow={Math.round(mark.start * unit.fps)}
            aria-valuetext={t`${from} to ${to}`}
            onFocus={() => setFocused(at)}
            onPointerDown={grip(mark, 'both')}
            onDoubleClick={() => remove(mark)}
            onKeyDown={(event) => onKeyDown(event, mark)}
          >
            <i className={styles.start} onPointerDown={grip(mark, 'start')} />
            <i className={styles.end} onPointerDown={grip(mark, 'end')} />
          </div>
        );
      })}
    </fieldset>
  );
}

function focus(element: Element | null): void {
  if (element instanceof HTMLElement) element.focus();
}
