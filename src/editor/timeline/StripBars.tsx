import type { CSSProperties, ReactNode } from 'react';
import type { Text } from '../../base/text';
import type { Span } from '../../project/spans';
import { type TimeScale, xOf } from '../state/scale';
import { useTrackArea } from './gestures/area';
import { pressEmptySpace } from './gestures/box-select';
import type { Press } from './gestures/drag';
import { pressStrip } from './gestures/move';
import styles from './Strip.module.css';

export interface StripBar {
  span: Span;
  hue: number;
  selected: boolean;
  problem?: Text;
}

const NARROWEST_PIXELS = 2;

/** Draws many narrow strips as one SVG path per style. They can be pressed like other strips. */
export function StripBars({
  bars,
  scale,
}: {
  bars: readonly StripBar[];
  scale: TimeScale;
}): ReactNode {
  const area = useTrackArea();
  const paths = new Map<string, { look: string; hue: number; outline: string }>();
  for (const { span, hue, selected, problem } of bars) {
    const look = selected ? 'selected' : problem ? 'broken' : 'plain';
    const path = paths.get(look + hue) ?? { look, hue, outline: '' };
    const left = Math.round(xOf(scale, span.start));
    const right = Math.max(Math.round(xOf(scale, span.playEnd)), left + NARROWEST_PIXELS);
    path.outline += `M${left + 0.5} ${span.inside ? 0.3 : 0}H${right - 0.5}V1H${left + 0.5}Z`;
    paths.set(look + hue, path);
  }

  function onPointerDown(press: Press): void {
    const time = area.time(press);
    const away = ({ span }: StripBar): number =>
      Math.max(span.start - time, time - span.playEnd, 0);
    const nearest = bars.reduce((best, bar) => (away(bar) <= away(best) ? bar : best));
    if (away(nearest) * scale.pixelsPerSecond <= NARROWEST_PIXELS)
      pressStrip(area, press, nearest.span);
    else pressEmptySpace(area, press);
  }

  return (
    <svg
      className={styles.stripBars}
      width={scale.widthPixels}
      viewBox={`0 0 ${scale.widthPixels} 1`}
      preserveAspectRatio="none"
      aria-hidden
      onPointerDown={onPointerDown}
    >
      {[...paths].map(([key, { look, hue, outline }]) => (
        <path
          key={key}
          className={styles.bars}
          style={{ '--hue': hue } as CSSProperties}
          data-look={look}
          d={outline}
        />
      ))}
    </svg>
  );
}
