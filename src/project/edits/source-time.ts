import { EPSILON_SECONDS } from '../../base/time';
import { clamp } from '../../rig/math';
import type { Span } from '../spans';
import { isSame, tidy } from './patch';
import type { StripSettings } from './strips';

/**
 * The time in the clip that a span shows at `time` on the timeline. A loop boundary shows the start
 * of a pass, except at the span's own end.
 */
export function sourceTime(span: Span, time: number): number {
  const { start, playEnd, cycleSeconds, strip } = span;
  if (cycleSeconds <= 0) return span.in;
  const elapsed = clamp(time, start, playEnd) - start;
  const nudge = time >= playEnd - EPSILON_SECONDS ? -EPSILON_SECONDS : EPSILON_SECONDS;
  const passes = Math.max(0, Math.floor((elapsed + nudge) / cycleSeconds));
  const played = clamp(elapsed - passes * cycleSeconds, 0, cycleSeconds) * strip.speed;
  return strip.reverse ? span.out - played : span.in + played;
}

/**
 * Settings that play part of a span's pass once. `from` and `to` are timeline seconds from the
 * start of the pass, and may extend outside it as far as the clip does.
 */
export function onePass(span: Span, from: number, to: number): StripSettings {
  const { speed, reverse } = span.strip;
  const [first, last] = reverse
    ? [span.out - to * speed, span.out - from * speed]
    : [span.in + from * speed, span.in + to * speed];
  return { ...sourceRange(span, first, last), loop: 1 };
}

/** `in` and `out` for a part of a span's clip. Either is undefined at the clip's own end. */
export function sourceRange(span: Span, first: number, last: number): StripSettings {
  const { clipStart, clipSeconds } = span;
  const from = Math.max(first, Math.min(0, span.in));
  return {
    in: isSame(from, 0) && last > EPSILON_SECONDS ? undefined : tidy(clipStart + from),
    out: last > clipSeconds - EPSILON_SECONDS ? undefined : tidy(clipStart + last),
  };
}
