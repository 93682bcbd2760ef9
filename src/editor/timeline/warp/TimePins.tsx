import type { KeyboardEvent, ReactNode } from 'react';
import { text } from '../../../base/text';
import { findSpan } from '../../../project/edits/find';
import { rippleEnd } from '../../../project/edits/ripple';
import type { TimeEdit } from '../../../project/edits/trim';
import { moveTimePin, removeTimePin } from '../../../project/edits/warp';
import type { Project } from '../../../project/schema';
import type { Span } from '../../../project/spans';
import { t } from '../../locale/language';
import { commitEdit } from '../../state/editor';
import { commitStrips } from '../../state/edits/retime';
import { type TimeScale, xOf } from '../../state/scale';
import { contextOf } from '../../state/selection';
import { formatTimeWithUnit, type TimeUnit } from '../../state/time-unit';
import { useTrackArea } from '../gestures/area';
import { dragEdit, type Press, trackShift } from '../gestures/drag';
import { createEdgeSnap } from '../gestures/snap';
import { type PlacedPin, placePins } from './place-pins';
import styles from './TimePins.module.css';

interface Props {
  span: Span;
  scale: TimeScale;
  unit: TimeUnit;
}

const MOVE = text`Move time pin`;
const FRAME_KEYS: Partial<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

/** The time pins of the selected strip, to be dragged and removed. */
export default function TimePins({ span, scale, unit }: Props): ReactNode {
  const area = useTrackArea();
  const { editor } = area;
  const { id } = span.strip;

  /** In a later pass, a longer first one would move the pin twice, so nothing is carried. */
  function moved(
    project: Project,
    { index, pass }: PlacedPin,
    seconds: number,
    isShifted: boolean,
  ): Project {
    const carries = isShifted && pass === 0;
    const edit: TimeEdit = (now, _, by, lengths) => {
      const before = findSpan(now, id, lengths)?.span;
      return before ? moveTimePin(now, before, { index, seconds: by, carries }, lengths) : now;
    };
    const ripples = editor.timeline.getState().ripple;
    return (ripples ? rippleEnd(edit) : edit)(project, id, seconds, contextOf(editor).clipSeconds);
  }
  function remove({ index }: PlacedPin): void {
    commitEdit(editor, text`Remove time pin`, (project) =>
      removeTimePin(project, span, index, contextOf(editor).clipSeconds),
    );
  }
  function onPress(press: Press, pin: PlacedPin): void {
    press.stopPropagation();
    if (press.button !== 0) return;
    const { shiftKey } = press;
    const shiftAt = trackShift(area, press, [pin.time], createEdgeSnap(editor, [id]));
    dragEdit(area, press, {
      label: MOVE,
      edit: (project, pointer) => moved(project, pin, shiftAt(pointer), shiftKey),
      click: () => editor.transport.setState({ time: pin.time, playing: false }),
    });
  }
  function onKeyDown(event: KeyboardEvent, pin: PlacedPin): void {
    const frames = FRAME_KEYS[event.key];
    const { project } = contextOf(editor);
    if (frames) commitStrips(editor, MOVE, moved(project, pin, frames / unit.fps, event.shiftKey));
    else if (event.key === 'Delete' || event.key === 'Backspace') remove(pin);
    else return;
    event.preventDefault();
  }

  const placed = placePins(span, scale);
  return placed.map((pin) => (
    <div
      key={`${pin.pass} ${pin.index}`}
      className={styles.pin}
      style={{ left: xOf(scale, pin.time) }}
      role="slider"
      tabIndex={pin.pass === placed[0].pass ? 0 : -1}
      aria-label={t`Time pin`}
      aria-valuenow={Math.round(pin.time * unit.fps)}
      aria-valuetext={formatTimeWithUnit(unit, pin.time)}
      title={t`Drag this frame to another time. Shift-drag takes the rest along. Double-click to remove.`}
      onPointerDown={(press) => onPress(press, pin)}
      onDoubleClick={() => remove(pin)}
      onKeyDown={(event) => onKeyDown(event, pin)}
    />
  ));
}
