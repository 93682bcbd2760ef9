import { EPSILON_SECONDS } from '../../base/time';
import { elapsedAfter, playedAfter } from '../../blend/warp';
import { clamp } from '../../rig/math';
import { isLoop, type Span } from '../spans';
import { isSame, tidy } from './patch';
import type { StripSettings } from './strips';
import { warpBetween } from './warp-keys';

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
  const played = clamp(playedAfter(span, elapsed - passes * cycleSeconds), 0, span.out - span.in);
  return strip.reverse ? span.out - played : span.in + played;
}

/**
 * Settings that play part of a span's pass once. `from` and `to` are timeline seconds from the
 * start of the pass, and may extend outside it as far as the clip does.
 */
export function onePass(span: Span, from: number, to: number): StripSettings {
  if (span.warp) return { warp: warpBetween(span, span.warp, from, to), loop: 1 };
  const { speed, reverse } = span.strip;
  const [first, last] = reverse
    ? [span.out - to * speed, span.out - from * speed]
    : [span.in + from * speed, span.in + to * speed];
  return { ...sourceRange(span, first, last), loop: 1 };
}

/** Settings that play a span's pass `loop` times. A warp keeps its curve, whose ends `loop` would change. */
export function repeated(span: Span, loop: number): StripSettings {
  const keepsCurve = !span.warp || isLoop(span.strip) === isLoop({ ...span.strip, loop });
  return keepsCurve ? { loop } : { ...onePass(span, 0, span.cycleSeconds), loop };
}

/** How long after the start of a pass a span shows a time of its clip, which may be outside the pass. */
export function timeInPass(span: Span, source: number): number {
  return elapsedAfter(span, span.strip.reverse ? span.out - source : source - span.in);
}

/**
 * `in` and `out` for a part of a span's clip. Either is undefined at the clip's own end. A warped
 * span gets that part of its warp instead.
 */
export function sourceRange(span: Span, first: number, last: number): StripSettings {
  if (span.warp) {
    const [a, b] = [first, last].map((source) => timeInPass(span, source));
    return { warp: warpBetween(span, span.warp, Math.min(a, b), Math.max(a, b)) };
  }
  const { clipStart, clipSeconds } = span;
  const from = Math.max(first, Math.min(0, span.in));
  return {
    in: isSame(from, 0) && last > EPSILON_SECONDS ? undefined : tidy(clipStart + from),
    out: last > clipSeconds - EPSILON_SECONDS ? undefined : tidy(clipStart + last),
  };
}
