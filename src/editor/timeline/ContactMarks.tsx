import type { ReactNode } from 'react';
import { contactsOf } from '../../bind/feet/contacts';
import type { Passes } from '../../project/passes';
import type { Span } from '../../project/spans';
import type { Interval } from '../../rig/contacts';
import { useContent } from '../state/editor';
import { type TimeScale, visibleRange } from '../state/scale';
import { useCharacterIndex } from '../state/selection';
import styles from './Strip.module.css';

/** Zoomed out further than this, steps run together. */
const LEAST_PIXELS_PER_SECOND = 12;
const SHORTEST_PASS_PIXELS = 6;

/** The top of each foot's row and their height, in a strip of height 1. Left is above right. */
const ROWS = [0.76, 0.86];
const HEIGHT = 0.06;

interface Props {
  span: Span;
  passes: Passes;
  scale: TimeScale;
  x(time: number): number;
}

/** A bar along the bottom of a strip for each step of its clip. */
export function ContactMarks({ span, passes, scale, x }: Props): ReactNode {
  const index = useCharacterIndex();
  const isWide = span.cycleSeconds * scale.pixelsPerSecond >= SHORTEST_PASS_PIXELS;
  const isShown = isWide && scale.pixelsPerSecond >= LEAST_PIXELS_PER_SECOND;
  const contacts = useContent(({ cast }) => {
    const bound = isShown ? cast[index]?.bound : undefined;
    const clip = bound?.clipOf(span.strip);
    return bound && clip && contactsOf(bound.rig, clip);
  });
  if (!contacts) return null;
  const bars = contacts.feet.flatMap(({ steps }, foot) =>
    onTimeline(span, passes, steps, visibleRange(scale)).map(
      ({ start, end }) => `M${x(start)} ${ROWS[foot]}H${x(end)}v${HEIGHT}H${x(start)}Z`,
    ),
  );
  const className = span.strip.plantFeet ? styles.planted : styles.contacts;
  return <path className={className} d={bars.join('')} data-contacts={bars.length} />;
}

/** Where intervals of a clip fall on the timeline, in each pass of a span that is in `view`. */
function onTimeline(
  span: Span,
  passes: Passes,
  intervals: readonly Interval[],
  view: Interval,
): Interval[] {
  const until = Math.min(span.playEnd, view.end);
  const [first, last] = [Math.max(span.start, view.start), until].map(passes.at);
  const placed: Interval[] = [];
  for (let pass = Math.max(0, Math.floor(first)); pass === 0 || pass < last; pass++) {
    for (const { start, end } of intervals) {
      const ends = [pass + passes.shareOf(start), pass + passes.shareOf(end)];
      const from = Math.max(Math.min(...ends), pass > 0 ? pass : first, first);
      const to = Math.min(Math.max(...ends), pass + 1, last);
      if (to > from)
        placed.push({ start: passes.timeOf(from, until), end: passes.timeOf(to, until) });
    }
  }
  return placed;
}
