import type { ReactNode } from 'react';
import { beatsBetween } from '../../../project/beats';
import type { Marker } from '../../../project/schema';
import { t } from '../../locale/language';
import { useDocument, useTimeline } from '../../state/editor';
import { markerName } from '../../state/neighbours';
import { seek } from '../../state/playhead';
import { isInView, visibleRange, xOf } from '../../state/scale';
import { selectMedia, useIsSelected } from '../../state/selection';
import { formatTimeWithUnit, useTimeUnit } from '../../state/time-unit';
import { ContextMenu } from '../../ui/ContextMenu';
import { useTrackArea } from '../gestures/area';
import type { Press } from '../gestures/drag';
import { CLOSEST_BEATS_PIXELS } from '../gestures/snap';
import { startMediaMove } from './gestures';
import styles from './Media.module.css';
import { MEDIA_MENUS } from './menus';

/** Flags along the foot of the ruler, where they take no room from the layers. */
export function Markers(): ReactNode {
  const markers = useDocument(({ project }) => project.markers);
  if (markers.length === 0) return null;
  return (
    <ContextMenu actions={MEDIA_MENUS.markers}>
      <div className={styles.flags}>
        {markers.map((marker, index) => (
          <Flag key={index} marker={marker} index={index} />
        ))}
      </div>
    </ContextMenu>
  );
}

function Flag({ marker, index }: { marker: Marker; index: number }): ReactNode {
  const ref = { lane: 'markers', index } as const;
  const area = useTrackArea();
  const unit = useTimeUnit();
  const scale = useTimeline((timeline) => timeline.scale);
  const selected = useIsSelected(ref);
  if (!isInView(scale, marker.time)) return null;
  const name = markerName(marker);
  const onPointerDown = (press: Press): void => {
    selectMedia(area.editor, ref);
    if (press.button === 0) startMediaMove(area, press, ref);
  };
  return (
    <button
      type="button"
      className={styles.flag}
      style={{ left: Math.round(xOf(scale, marker.time)) }}
      data-selected={selected || undefined}
      aria-pressed={selected}
      aria-label={t`${name} at ${formatTimeWithUnit(unit, marker.time)}`}
      onPointerDown={onPointerDown}
      onClick={() => selectMedia(area.editor, ref)}
      onContextMenu={() => selectMedia(area.editor, ref)}
      onDoubleClick={() => seek(area.editor, marker.time)}
    >
      {(marker.name || marker.bpm) && name}
    </button>
  );
}

/** Lines behind the lanes for beats, bars and markers. */
export function BeatGrid(): ReactNode {
  const markers = useDocument(({ project }) => project.markers);
  const scale = useTimeline((timeline) => timeline.scale);
  if (markers.length === 0) return null;
  const closest = CLOSEST_BEATS_PIXELS / scale.pixelsPerSecond;
  const beats = beatsBetween(markers, visibleRange(scale), closest);
  const lines = (items: readonly { time: number }[]): string =>
    items.map(({ time }) => `M${Math.round(xOf(scale, time)) + 0.5} 0V4000`).join('');
  return (
    <svg className={styles.grid} aria-hidden>
      <path strokeOpacity={0.08} d={lines(beats.filter(({ startsBar }) => !startsBar))} />
      <path strokeOpacity={0.18} d={lines(beats.filter(({ startsBar }) => startsBar))} />
      <path strokeOpacity={0.6} d={lines(markers.filter(({ time }) => isInView(scale, time)))} />
    </svg>
  );
}
