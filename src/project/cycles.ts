import { EPSILON_SECONDS } from '../base/time';
import { clamp } from '../rig/math';
import type { Span } from './spans';

/** Fits time intervals to the cycles of one layer's strips. */

interface TimeInterval {
  start: number;
  end: number;
}

/** More marks than this in one strip would be too close together to snap to. */
const MOST_MARKS = 2000;

/** The strip that plays for longest during an interval, if any does. */
export function leadingSpan(
  spans: readonly Span[],
  { start, end }: TimeInterval,
): Span | undefined {
  const shared = (span: Span): number => Math.min(end, span.playEnd) - Math.max(start, span.start);
  return spans
    .filter((span) => span.cycleSeconds > EPSILON_SECONDS && shared(span) > EPSILON_SECONDS)
    .sort((a, b) => shared(b) - shared(a))
    .at(0);
}

/** The run of whole cycles of a strip that is nearest to an interval. It has at least one. */
export function wholeCycles(span: Span, { start, end }: TimeInterval): TimeInterval {
  const { cycleSeconds } = span;
  const available = Math.max(1, cyclesIn(span, span.playEnd));
  const count = clamp(Math.round((end - start) / cycleSeconds), 1, available);
  const first = clamp(Math.round((start - span.start) / cycleSeconds), 0, available - count);
  const from = span.start + first * cycleSeconds;
  return { start: from, end: from + count * cycleSeconds };
}

/** Every time up to `until` at which a cycle starts or ends. */
export function cycleTimes(spans: readonly Span[], until: number): number[] {
  return spans.flatMap((span) => {
    const count = Math.min(cyclesIn(span, Math.min(span.playEnd, until)), MOST_MARKS);
    return Array.from({ length: count + 1 }, (_, n) => span.start + n * span.cycleSeconds);
  });
}

function cyclesIn({ start, cycleSeconds }: Span, until: number): number {
  return Math.max(0, Math.floor((until - start + EPSILON_SECONDS) / cycleSeconds));
}
