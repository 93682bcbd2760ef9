import type { KeyboardEvent, MouseEvent, ReactNode } from 'react';
import { type Text, text } from '../../../base/text';
import { editMorph, keyTimeAt, timeOfKey } from '../../../project/edits/morphs';
import { weightAt, withKey, withKeyMoved, withoutKey } from '../../../project/edits/weight-keys';
import type { Project } from '../../../project/schema';
import type { Span } from '../../../project/spans';
import type { MorphCurve, MorphKey } from '../../../rig/face/curves';
import { clamp } from '../../../rig/math';
import { t } from '../../locale/language';
import { commitEdit, useTimeline } from '../../state/editor';
import { useOpenFaceSpan } from '../../state/edits/face';
import { seek } from '../../state/playhead';
import { isInView, visibleRange, xOf } from '../../state/scale';
import { formatTimeWithUnit, nearestFrame, useTimeUnit } from '../../state/time-unit';
import { classes } from '../../ui/classes';
import { useTrackArea } from '../gestures/area';
import { dragEdit, type Press, trackShift } from '../gestures/drag';
import { createEdgeSnap } from '../gestures/snap';
import { NUDGES } from '../gestures/weight-key';
import lane from '../media/Media.module.css';
import styles from './MorphKeys.module.css';

const TOP_PIXELS = 5;
const RANGE_PIXELS = 13;
/** A row is too low to drag a weight in, so a whole weight takes this far. */
const DRAG_PIXELS = 60;
/** Keys that are nearer than this on average could not be told apart, and only their curve shows. */
const CLOSEST_KEYS_PIXELS = 6;

/** A row for each keyed morph of the open face strip. */
export default function MorphKeyRows(): ReactNode {
  const span = useOpenFaceSpan();
  return (
    <div className={styles.rows}>
      {span &&
        Object.entries(span.strip.morphs ?? {}).map(
          ([name, keys]) => Array.isArray(keys) && <KeyRow key={name} {...{ span, name, keys }} />,
        )}
    </div>
  );
}

/** A double click adds a key on the curve or removes one, and a click on one goes to it. */
function KeyRow({ span, name, keys }: { span: Span; name: string; keys: MorphKey[] }): ReactNode {
  const area = useTrackArea();
  const unit = useTimeUnit();
  const scale = useTimeline((timeline) => timeline.scale);
  const changed = (project: Project, change: (curve: MorphCurve) => MorphCurve): Project =>
    editMorph(project, span.strip.id, name, change);
  const commit = (label: Text, change: (curve: MorphCurve) => MorphCurve): void =>
    void commitEdit(area.editor, label, (project) => changed(project, change));
  // Keys are edited on the first pass, which stops short of the next one's start.
  const passEnd = span.strip.loop === 1 ? Infinity : span.start + span.cycleSeconds - 1e-5;
  const moved = (index: number, shift: number, rise: number) => (curve: MorphCurve) => {
    const [seconds, weight] = keys[index];
    const time = Math.min(timeOfKey(span, keys[index]) + shift, passEnd);
    const to: MorphKey = [shift === 0 ? seconds : keyTimeAt(span, time), weight + rise];
    return withKeyMoved(curve, index, to, span.strip.speed / unit.fps);
  };

  function add(event: MouseEvent): void {
    const seconds = keyTimeAt(span, nearestFrame(area.time(event), unit.fps));
    commit(text`Key face`, (curve) => withKey(curve, seconds));
  }
  function remove(index: number): void {
    commit(text`Remove face key`, (curve) => withoutKey(curve, index));
  }
  function drag(press: Press, index: number, time: number): void {
    const shiftAt = trackShift(area, press, [time], createEdgeSnap(area.editor));
    dragEdit(area, press, {
      label: text`Move face key`,
      cursor: 'move',
      click: () => seek(area.editor, time),
      edit(project, pointer) {
        const [across, up] = [pointer.clientX - press.clientX, press.clientY - pointer.clientY];
        const rise = Math.round((100 * up) / DRAG_PIXELS) / 100;
        const isSideways = Math.abs(across) >= Math.abs(up);
        return changed(
          project,
          isSideways ? moved(index, shiftAt(pointer), 0) : moved(index, 0, rise),
        );
      },
    });
  }
  function onKeyDown(event: KeyboardEvent, index: number): void {
    const nudge = NUDGES[event.key];
    if (nudge) commit(text`Move face key`, moved(index, nudge[0] / unit.fps, nudge[1]));
    else if (event.key === 'Delete' || event.key === 'Backspace') remove(index);
    else return;
    event.preventDefault();
  }

  const shown = keys
    .map((key, index) => ({ index, time: timeOfKey(span, key), seconds: key[0], weight: key[1] }))
    .filter(
      ({ time, seconds }) => isInView(scale, time) && seconds >= span.in && seconds <= span.out,
    )
    .sort((a, b) => a.time - b.time);
  const view = visibleRange(scale);
  const [from, to] = [view.start, view.end].map((time) =>
    clamp(time, span.start, Math.min(span.end, passEnd)),
  );
  const edge = (time: number) => ({ time, weight: weightAt(keys, keyTimeAt(span, time)) });
  const outline = [
    { time: from, weight: 0 },
    edge(from),
    ...shown,
    edge(to),
    { time: to, weight: 0 },
  ];
  const yOf = (weight: number): number => TOP_PIXELS + (1 - weight) * RANGE_PIXELS;
  const isCrowded =
    shown.length > 20 && xOf(scale, to) - xOf(scale, from) < CLOSEST_KEYS_PIXELS * shown.length;
  return (
    <div className={classes(lane.lane, styles.row)}>
      <div className={lane.head}>
        <h2>{t`Face: ${name}`}</h2>
      </div>
      <div className={lane.track}>
        <svg className={styles.curve} aria-hidden onDoubleClick={add}>
          <polygon
            points={outline
              .map(({ time, weight }) => `${xOf(scale, time)},${yOf(weight)}`)
              .join(' ')}
          />
        </svg>
        {(isCrowded ? [] : shown).map(({ index, time, weight }) => (
          <div
            key={index}
            className={styles.key}
            style={{ left: xOf(scale, time), top: yOf(weight) }}
            role="slider"
            tabIndex={0}
            aria-label={t`${name} key at ${formatTimeWithUnit(unit, time)}`}
            aria-valuenow={Math.round(weight * 100)}
            title={t`${Math.round(weight * 100)}% at ${formatTimeWithUnit(unit, time)}`}
            onPointerDown={(press) => press.button === 0 && drag(press, index, time)}
            onDoubleClick={() => remove(index)}
            onKeyDown={(event) => onKeyDown(event, index)}
          />
        ))}
      </div>
    </div>
  );
}
