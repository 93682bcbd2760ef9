import type { PlannedStrip, Retiming } from '../blend/plan';
import { playedUpTo } from '../blend/timing';
import { playedAt, timeOfPlayed, type Warp } from '../blend/warp';
import { clamp } from '../rig/math';
import type { Span } from './spans';

/** A strip's progress in passes, which is a whole number at each seam. */
export interface Passes {
  at(time: number): number;
  /** The inverse of `at`. The answer is looked for from `near` on, and anywhere before it. */
  timeOf(passes: number, near: number): number;
  /** How far through a pass the strip shows a time of its clip, from 0 to 1. */
  shareOf(clipTime: number): number;
}

/** Each halves the error, which starts at no more than two hours. */
const HALVINGS = 44;

/** `retimed` is the strip as `Blender.retimed` gives it, if `sync` sets its pace. */
export function passesOf(span: Span, retimed?: PlannedStrip): Passes {
  if (retimed?.retiming) return retimedPasses(retimed, retimed.retiming);
  const { start, cycleSeconds, strip } = span;
  const shareOf = (time: number): number =>
    (strip.reverse ? span.out - time : time - span.in) / (span.out - span.in);
  if (span.warp) return { ...warpedPasses(span, span.warp), shareOf };
  return {
    at: (time) => (time - start) / cycleSeconds,
    timeOf: (passes) => start + passes * cycleSeconds,
    shareOf,
  };
}

function warpedPasses(span: Span, warp: Warp): Omit<Passes, 'shareOf'> {
  const { start, cycleSeconds } = span;
  const length = span.out - span.in;
  return {
    at(time) {
      const done = Math.floor((time - start) / cycleSeconds);
      return done + clamp(playedAt(warp, time - start - done * cycleSeconds) / length, 0, 1);
    },
    timeOf(passes) {
      const done = Math.floor(passes);
      return start + done * cycleSeconds + timeOfPlayed(warp, (passes - done) * length);
    },
  };
}

function retimedPasses(strip: PlannedStrip, retiming: Retiming): Passes {
  // A take that cannot repeat has one pass, as long as all of its clip.
  const whole = playedUpTo(strip, strip.reverse ? 0 : strip.clip.durationSeconds);
  const { end = whole, seconds = whole } = retiming.gait.repeat ?? {};
  const passesAfter = (played: number): number => (played - end) / seconds + 1;
  const at = (time: number): number => passesAfter(retiming.playedAt(time));
  return {
    at,
    shareOf: (time) => passesAfter(playedUpTo(strip, time)),
    timeOf(passes, near) {
      let [low, high] = [strip.start, Math.max(near, strip.start)];
      for (let step = 1; at(high) < passes && high < strip.playEnd; step *= 2) high += step;
      for (let i = 0; i < HALVINGS; i++) {
        const middle = (low + high) / 2;
        if (at(middle) < passes) low = middle;
        else high = middle;
      }
      return high;
    },
  };
}
