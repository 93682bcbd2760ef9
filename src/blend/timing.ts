import { EPSILON_SECONDS } from '../base/time';
import { clamp, lerp, smoothstep } from '../rig/math';
import type { ClipPart } from './ends';
import { repeatsAfter } from './gait';
import { enteringLead, leavingLead } from './pace';
import type { PlannedLayer, PlannedStrip, Retiming } from './plan';
import { playedAfter, playedAt, speedAt } from './warp';

/** How many whole passes a strip has finished. A boundary belongs to the next pass, if there is one. */
export function passesDone(strip: PlannedStrip, time: number): number {
  if (strip.retiming) return repeatsDone(strip, strip.retiming, time);
  if (strip.cycleSeconds <= 0) return 0;
  const lead = leadOf(strip, time);
  if (lead !== 0) {
    return isSinglePass(strip) ? 0 : Math.floor((time + lead - strip.start) / strip.cycleSeconds);
  }
  const over = time >= strip.playEnd - EPSILON_SECONDS;
  const elapsed = (over ? strip.playEnd - EPSILON_SECONDS : time + EPSILON_SECONDS) - strip.start;
  return Math.max(0, Math.floor(elapsed / strip.cycleSeconds));
}

/**
 * The time in its clip that a strip shows at a time on the timeline. To keep in step it may play on
 * past either end: a loop goes round again, and a single pass shows more of its clip.
 */
export function clipTime(strip: PlannedStrip, time: number): number {
  if (strip.retiming) return retimedClipTime(strip, strip.retiming, time);
  const lead = leadOf(strip, time);
  const elapsed = (lead === 0 ? Math.min(time, strip.playEnd) : time + lead) - strip.start;
  const played = playedAfter(strip, elapsed - passesDone(strip, time) * strip.cycleSeconds);
  const source = clipTimeAfter(strip, played);
  return lead === 0
    ? clamp(source, strip.in, strip.out)
    : clamp(source, 0, strip.clip.durationSeconds);
}

/** The seconds of its clip that a strip has played without `sync`, counted on over passes and past its end. */
export function playedAlone(strip: PlannedStrip, time: number): number {
  const { warp, cycleSeconds } = strip;
  const elapsed = time + leadOf(strip, time) - strip.start;
  if (!warp) return elapsed * strip.speed;
  const passes = strip.loops ? Math.floor(elapsed / cycleSeconds) : 0;
  return passes * (strip.out - strip.in) + playedAt(warp, elapsed - passes * cycleSeconds);
}

/** How fast a strip plays its clip, unless it is keeping in step with another. */
export function ownSpeed(strip: PlannedStrip, time: number): number {
  const { warp, start, cycleSeconds } = strip;
  return warp
    ? speedAt(warp, strip.loops ? (time - start) % cycleSeconds : time - start)
    : strip.speed;
}

function repeatsDone({ playEnd }: PlannedStrip, retiming: Retiming, time: number): number {
  const nudge = time >= playEnd - EPSILON_SECONDS ? -EPSILON_SECONDS : EPSILON_SECONDS;
  return repeatsAfter(retiming.gait, retiming.playedAt(Math.min(time, playEnd)) + nudge);
}

function retimedClipTime(strip: PlannedStrip, retiming: Retiming, time: number): number {
  const repeated = repeatsDone(strip, retiming, time) * (retiming.gait.repeat?.seconds ?? 0);
  const played = retiming.playedAt(Math.min(time, strip.playEnd)) - repeated;
  return clamp(clipTimeAfter(strip, played), 0, strip.clip.durationSeconds);
}

function clipTimeAfter(strip: PlannedStrip, played: number): number {
  return strip.reverse ? strip.out - played : strip.in + played;
}

/** The inverse of `clipTimeAfter`. */
export function playedUpTo(strip: PlannedStrip, source: number): number {
  return strip.reverse ? strip.out - source : source - strip.in;
}

function isSinglePass({ start, playEnd, cycleSeconds }: PlannedStrip): boolean {
  return Math.abs(playEnd - start - cycleSeconds) <= EPSILON_SECONDS;
}

/** How far ahead of its own time a strip is, to keep in step with another. */
function leadOf({ entering, leaving }: PlannedStrip, time: number): number {
  return (entering ? enteringLead(entering, time) : 0) + (leaving ? leavingLead(leaving, time) : 0);
}

/** The clip time at which a strip begins. */
export function firstClipTime(strip: PlannedStrip): number {
  return strip.reverse ? strip.out : strip.in;
}

export function lastClipTime(strip: PlannedStrip): number {
  return strip.reverse ? strip.in : strip.out;
}

/** The clip times at which each pass after the first begins and ends. Only `sync` changes them. */
export function repeatedPart(strip: PlannedStrip): [again: number, last: number] {
  const repeat = strip.gait?.repeat;
  if (!repeat) return [firstClipTime(strip), lastClipTime(strip)];
  return [clipTimeAfter(strip, repeat.end - repeat.seconds), clipTimeAfter(strip, repeat.end)];
}

/** The part of its clip that a strip's passes cover. */
export function shownPart(strip: PlannedStrip): ClipPart {
  if (!strip.gait) return { from: strip.in, to: strip.out };
  const ends = [strip.in, strip.out, ...repeatedPart(strip)];
  return { from: Math.min(...ends), to: Math.max(...ends) };
}

/** A strip's own weight, with its fades. */
export function stripWeight(
  { start, end, fadeIn, fadeOut, weight }: PlannedStrip,
  time: number,
): number {
  const rising = fadeIn > 0 ? (time - start) / fadeIn : 1;
  const falling = fadeOut > 0 ? (end - time) / fadeOut : 1;
  return weight * clamp(Math.min(rising, falling), 0, 1);
}

/** Whether a strip shares `time` with one that it is taking over from. */
export function inWindow({ start, windowEnd }: PlannedStrip, time: number): boolean {
  return windowEnd > start && time < windowEnd - EPSILON_SECONDS;
}

/** How far a strip has taken over, from 0 to 1. An inertial pose switches at once, but its travel eases. */
export function takeover({ start, windowEnd, blend }: PlannedStrip, time: number): number {
  if (blend === 'step' || windowEnd <= start) return 1;
  const t = clamp((time - start) / (windowEnd - start), 0, 1);
  return blend === 'linear' ? t : smoothstep(t);
}

export function layerWeight({ weight }: Pick<PlannedLayer, 'weight'>, time: number): number {
  if (typeof weight === 'number') return weight;
  let low = 0;
  let high = weight.length;
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    if (weight[middle][0] <= time + EPSILON_SECONDS) low = middle;
    else high = middle;
  }
  const from = weight[low];
  const to = weight[Math.min(low + 1, weight.length - 1)];
  return to[0] > from[0]
    ? lerp(from[1], to[1], clamp((time - from[0]) / (to[0] - from[0]), 0, 1))
    : from[1];
}
