import { type ReactNode, type Ref, useRef } from 'react';
import { useContent, useTimeline, useTransport } from '../state/editor';
import { usePlayhead } from '../state/playhead';
import { boxOf, ticksOf, xOf } from '../state/scale';
import { formatClock, formatTime, useTimeUnit } from '../state/time-unit';
import { classes } from '../ui/classes';
import styles from './Timeline.module.css';

/** Drawn over all lanes: the playhead, a drag's guide, and shading outside the played range. */
export function Overlay({ ref }: { ref: Ref<HTMLDivElement> }): ReactNode {
  const unit = useTimeUnit();
  const scale = useTimeline((timeline) => timeline.scale);
  const guide = useTimeline((timeline) => timeline.guide);
  const range = useTransport((transport) => transport.range);
  const durationSeconds = useContent((content) => content.durationSeconds);
  const playhead = useRef<HTMLDivElement>(null);
  const flag = useRef<HTMLSpanElement>(null);
  usePlayhead((time) => {
    if (!playhead.current || !flag.current) return;
    playhead.current.style.translate = `${Math.round(xOf(scale, time))}px`;
    const shown = formatClock(unit, time);
    if (flag.current.textContent !== shown) flag.current.textContent = shown;
  });
  const end = range?.end ?? durationSeconds;
  return (
    <div ref={ref} className={styles.overlay} aria-hidden>
      {range && <div className={styles.shade} style={boxOf(scale, -Infinity, range.start)} />}
      {end > 0 && <div className={styles.shade} style={boxOf(scale, end, Infinity)} />}
      <div ref={playhead} className={styles.playhead}>
        <span ref={flag} />
      </div>
      {guide && (
        <div
          className={classes(styles.guide, guide.snapped && styles.snapped)}
          style={{ left: Math.round(xOf(scale, guide.time)) }}
        >
          <span>{formatTime(unit, guide.time)}</span>
        </div>
      )}
    </div>
  );
}

/** Faint lines behind the lanes, under the ruler's labels. */
export function Grid(): ReactNode {
  const unit = useTimeUnit();
  const scale = useTimeline((timeline) => timeline.scale);
  const lines = ticksOf(scale, unit)
    .filter(({ labelled }) => labelled)
    .map(({ time }) => `M${Math.round(xOf(scale, time)) + 0.5} 0V4000`);
  return (
    <svg className={styles.grid} aria-hidden>
      <path d={lines.join('')} />
    </svg>
  );
}
