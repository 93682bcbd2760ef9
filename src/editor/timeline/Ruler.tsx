import { type ReactNode, useRef } from 'react';
import { clearRange, endRange, startRange, toggleSeconds } from '../actions/playback';
import { fitTimeline } from '../actions/timeline';
import { t } from '../locale/language';
import { useContent, useTimeline, useTransport } from '../state/editor';
import { usePlayhead } from '../state/playhead';
import { boxOf, ticksOf, xOf } from '../state/scale';
import { formatClock, formatTime, useTimeUnit } from '../state/time-unit';
import { ContextMenu } from '../ui/ContextMenu';
import { CacheBar } from './CacheBar';
import { useTrackArea } from './gestures/area';
import type { Press } from './gestures/drag';
import { startRangeDrag, startScrub } from './gestures/scrub';
import styles from './Timeline.module.css';

const HALF_LABEL_PIXELS = 14;

/** The time axis and the play range. Dragging on it scrubs. */
export function Ruler(): ReactNode {
  const area = useTrackArea();
  const unit = useTimeUnit();
  const scale = useTimeline((timeline) => timeline.scale);
  const range = useTransport((transport) => transport.range);
  const durationSeconds = useContent((content) => content.durationSeconds);
  const slider = useRef<HTMLDivElement>(null);
  usePlayhead((time) => {
    if (area.editor.transport.getState().playing) return;
    slider.current?.setAttribute('aria-valuenow', formatClock(unit, time));
  });

  const ticks = ticksOf(scale, unit);
  const x = (time: number): number => Math.round(xOf(scale, time)) + 0.5;
  const grip = (edge: 'start' | 'end') => (press: Press) => {
    if (press.button !== 0) return;
    press.stopPropagation();
    startRangeDrag(area, press, edge);
  };
  return (
    <ContextMenu
      actions={[startRange, endRange, clearRange, 'separator', toggleSeconds, fitTimeline]}
    >
      <div
        ref={slider}
        className={styles.ruler}
        role="slider"
        tabIndex={0}
        aria-label={t`Playhead`}
        aria-valuenow={0}
        aria-valuemin={0}
        aria-valuemax={Number(formatClock(unit, durationSeconds))}
        onPointerDown={(press) => press.button === 0 && startScrub(area, press)}
      >
        <svg aria-hidden>
          <path
            d={ticks.map(({ time, labelled }) => `M${x(time)} 28v${labelled ? -9 : -4}`).join('')}
          />
          {ticks
            .filter(
              ({ labelled, time }) => labelled && x(time) < scale.widthPixels - HALF_LABEL_PIXELS,
            )
            .map(({ time }) => (
              <text key={time} x={x(time)} y={15}>
                {formatTime(unit, time)}
              </text>
            ))}
        </svg>
        <CacheBar />
        {range && (
          <div className={styles.range} style={boxOf(scale, range.start, range.end)}>
            <span title={t`Start of the play range`} onPointerDown={grip('start')} />
            <span title={t`End of the play range`} onPointerDown={grip('end')} />
          </div>
        )}
      </div>
    </ContextMenu>
  );
}
