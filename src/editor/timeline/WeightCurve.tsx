import type { KeyboardEvent, MouseEvent, ReactNode } from 'react';
import { text } from '../../base/text';
import {
  moveWeightKey,
  removeWeightKey,
  setWeightKey,
  type WeightKey,
  weightAt,
} from '../../project/edits/weight-keys';
import type { Id } from '../../project/schema';
import { t } from '../locale/language';
import { isInView, type TimeScale, visibleRange, xOf } from '../state/scale';
import { select } from '../state/selection';
import { formatTimeWithUnit, nearestFrame, type TimeUnit } from '../state/time-unit';
import { useTrackArea } from './gestures/area';
import { NUDGES, startKeyDrag, yOfWeight } from './gestures/weight-key';
import styles from './Layers.module.css';

interface Props {
  layer: Id;
  keys: WeightKey[];
  scale: TimeScale;
  unit: TimeUnit;
}

/** A layer's weight keys, over its strips. A double click adds a key on the line or removes one. */
export function WeightCurve({ layer, keys, scale, unit }: Props): ReactNode {
  const area = useTrackArea();
  const state = area.editor.document.getState;
  const { start, end } = visibleRange(scale);
  const shown = [...keys.entries()].filter(([, [time]]) => isInView(scale, time));
  const edge = (time: number): WeightKey => [time, weightAt(keys, time)];
  const points = [edge(start), ...shown.map(([, key]) => key), edge(end)]
    .map(([time, weight]) => `${xOf(scale, time)},${yOfWeight(weight)}`)
    .join(' ');

  function add(event: MouseEvent): void {
    const time = nearestFrame(area.time(event), unit.fps);
    state().commit(text`Add weight key`, setWeightKey(state().committed, layer, time));
  }
  function remove(index: number): void {
    state().commit(text`Remove weight key`, removeWeightKey(state().committed, layer, index));
  }
  function onKeyDown(event: KeyboardEvent, index: number): void {
    const nudge = NUDGES[event.key];
    if (nudge) {
      const to: WeightKey = [keys[index][0] + nudge[0] / unit.fps, keys[index][1] + nudge[1]];
      state().commit(text`Move weight key`, moveWeightKey(state().committed, layer, index, to));
    } else if (event.key === 'Delete' || event.key === 'Backspace') remove(index);
    else return;
    event.preventDefault();
  }

  return (
    <>
      <svg className={styles.curve} aria-hidden onDoubleClick={add}>
        <polyline className={styles.curveGrip} points={points} />
        <polyline className={styles.curveLine} points={points} />
      </svg>
      {shown.map(([index, [time, weight]]) => (
        <div
          key={index}
          className={styles.key}
          style={{ left: xOf(scale, time), top: yOfWeight(weight) }}
          role="slider"
          tabIndex={0}
          aria-label={t`Weight key at ${formatTimeWithUnit(unit, time)}`}
          aria-valuenow={Math.round(weight * 100)}
          title={t`${Math.round(weight * 100)}% at ${formatTimeWithUnit(unit, time)}`}
          onPointerDown={(press) => {
            select(area.editor, { kind: 'layer', id: layer });
            if (press.button === 0) startKeyDrag(area, press, layer, index, [time, weight]);
          }}
          onDoubleClick={() => remove(index)}
          onKeyDown={(event) => onKeyDown(event, index)}
        />
      ))}
    </>
  );
}
