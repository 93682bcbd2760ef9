import type { ReactNode } from 'react';
import type { Passes } from '../../project/passes';
import type { Span } from '../../project/spans';
import { usePlayedPasses } from '../state/passes';
import { boxOf, type TimeScale, visibleRange, xOf } from '../state/scale';
import { ContactMarks } from './contacts/ContactMarks';
import styles from './Strip.module.css';
import { placePins } from './warp/place-pins';

const CLOSEST_SEAMS_PIXELS = 8;

/** What is drawn over a strip, from its start to the end of its hold: steps, seams, time pins and fades. */
export function StripMarks({ span, scale }: { span: Span; scale: TimeScale }): ReactNode {
  const { start, end, fadeIn, fadeOut } = span;
  const passes = usePlayedPasses(span);
  const box = boxOf(scale, start, end);
  const x = (time: number): number => xOf(scale, time) - box.left;
  const ramps: [low: number, high: number][] = [];
  if (fadeIn > 0) ramps.push([x(start), x(start + fadeIn)]);
  if (fadeOut > 0 && end < Infinity) ramps.push([x(end), x(end - fadeOut)]);
  const seams = seamsInView(span, passes, scale);
  const path = (parts: string[]): string => parts.join('');
  return (
    <svg
      className={styles.marks}
      width={box.width}
      viewBox={`0 0 ${box.width} 1`}
      preserveAspectRatio="none"
      aria-hidden
    >
      <ContactMarks {...{ span, scale, x }} />
      <path className={styles.seams} d={path(seams.map((time) => `M${x(time)} 0V1`))} />
      {span.warp && (
        <path
          className={styles.ramps}
          d={path(placePins(span, scale).map(({ time }) => `M${x(time)} 0V0.3`))}
        />
      )}
      <path className={styles.faded} d={path(ramps.map(([a, b]) => `M${a} 1L${b} 0H${a}Z`))} />
      <path className={styles.ramps} d={path(ramps.map(([a, b]) => `M${a} 1L${b} 0`))} />
    </svg>
  );
}

function seamsInView(
  { start, playEnd, cycleSeconds }: Span,
  passes: Passes,
  scale: TimeScale,
): number[] {
  if (cycleSeconds * scale.pixelsPerSecond < CLOSEST_SEAMS_PIXELS) return [];
  const view = visibleRange(scale);
  const last = Math.min(playEnd - 1 / scale.pixelsPerSecond, view.end);
  const seams: number[] = [];
  const first = Math.max(1, Math.ceil(passes.at(Math.max(start, view.start))));
  for (let pass = first; pass < passes.at(last); pass++) seams.push(passes.timeOf(pass, last));
  return seams;
}
