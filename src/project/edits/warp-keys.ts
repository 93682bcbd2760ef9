import { EPSILON_SECONDS } from '../../base/time';
import { playedAt, speedAt, type Warp, type WarpKey } from '../../blend/warp';
import type { Strip, WarpPin } from '../schema';
import type { Span } from '../spans';
import { tidy } from './patch';
import type { StripSettings } from './strips';

/** Converts between a strip's `warp` and the curve of its span, which runs the way that it plays. */

/** A `warp` has to rise, so a frame that is held creeps on by this much. */
const LEAST_RISE_SECONDS = 1e-9;

/** The `warp` that gives a span these keys. They may start at any time. */
export function pinsOf(
  { strip, clipStart, in: from, out }: Span,
  keys: readonly WarpKey[],
): WarpPin[] {
  const inOrder = strip.reverse ? keys.toReversed() : keys;
  let source = -Infinity;
  return inOrder.map(([time, played, speed]) => {
    const exact = clipStart + (strip.reverse ? out - played : from + played);
    source = tidy(Math.max(exact, source + LEAST_RISE_SECONDS));
    const elapsed = tidy(Math.abs(time - inOrder[0][0]));
    return speed === undefined ? [elapsed, source] : [elapsed, source, tidy(speed)];
  });
}

/**
 * The `warp` that plays a part of a span's curve exactly. It states the speed at each key, because
 * the keys that those came from may be gone.
 */
export function warpBetween(span: Span, warp: Warp, from: number, to: number): WarpPin[] {
  const inner = warp.times.filter((t) => t > from + EPSILON_SECONDS && t < to - EPSILON_SECONDS);
  const keys = [from, ...inner, to].map(
    (time): WarpKey => [time, playedAt(warp, time), Math.max(0, speedAt(warp, time))],
  );
  return pinsOf(span, keys);
}

export function meanSpeed({ warp, speed }: Strip): number {
  if (!warp) return speed;
  const [seconds, last] = warp[warp.length - 1];
  return (last - warp[0][1]) / seconds;
}

/** Settings that give a strip a mean speed. A warp is stretched as a whole. */
export function atSpeed(strip: Strip, speed: number): StripSettings {
  if (!strip.warp) return { speed: tidy(speed) };
  const ratio = speed / meanSpeed(strip);
  return {
    warp: strip.warp.map(([time, source, own]) =>
      own === undefined
        ? [tidy(time / ratio), source]
        : [tidy(time / ratio), source, tidy(own * ratio)],
    ),
  };
}
