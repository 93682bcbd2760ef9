import { EPSILON_SECONDS } from '../base/time';
import { clamp } from '../rig/math';
import { type Passes, passesOf } from './passes';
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
export function wholeCycles(
  span: Span,
  { start, end }: TimeInterval,
  passes = passesOf(span),
): TimeInterval {
  const wanted = Math.max(1, Math.round(passes.at(end) - passes.at(start)));
  const [least, most] = seamsOf(span, passes, 2 * end - start + span.cycleSeconds);
  const available = Math.max(1, most - least);
  const count = Math.min(wanted, available);
  const first = clamp(Math.round(passes.at(start)), least, least + available - count);
  return { start: passes.timeOf(first, start), end: passes.timeOf(first + count, end) };
}

/** Every time up to `until` at which a cycle starts or ends. */
export function cycleTimes(span: Span, until: number, passes = passesOf(span)): number[] {
  const [least, most] = seamsOf(span, passes, until);
  const length = clamp(most - least, 0, MOST_MARKS) + 1;
  return Array.from({ length }, (_, n) => passes.timeOf(least + n, until));
}

/** The first and the last whole number of passes that a strip reaches up to a time. */
function seamsOf({ start, playEnd }: Span, passes: Passes, until: number): [number, number] {
  return [
    Math.max(0, Math.ceil(passes.at(start) - EPSILON_SECONDS)),
    Math.floor(passes.at(Math.min(playEnd, until) + EPSILON_SECONDS)),
  ];
}
