import { EPSILON_SECONDS } from '../base/time';
import { reversedWarp, type Warp, type WarpKey, warpThrough } from '../blend/warp';
import type { Clip } from '../rig/clip';
import { clamp } from '../rig/math';
import type { Strip, WarpPin } from './schema';

/** A clip's length and its start in its file, or just the length of one that starts at 0. */
export type ClipTiming = number | Pick<Clip, 'durationSeconds' | 'startSeconds'>;

/** Where a strip falls on the timeline, once its clip and its neighbours are known. */
export interface Span {
  strip: Strip;
  /** The clip's length, and its start in its file. The strip's `in` and `out` are file times. */
  clipSeconds: number;
  clipStart: number;
  /** The part of the clip that plays, in seconds from the clip's start. */
  in: number;
  out: number;
  /** The strip's speed, or with a warp, the mean over a pass. */
  speed: number;
  /** It counts from `in`, or if the strip is reversed, back from `out`. */
  warp?: Warp;
  /** Timeline seconds for one pass through that part. */
  cycleSeconds: number;
  start: number;
  /** When it stops moving. From here to `end`, a clamped strip holds its last pose. */
  playEnd: number;
  /** When it stops showing. Infinity for a last strip that is clamped or endless. */
  end: number;
  /** Its fades. A fade is 0 where a blend window replaces it. */
  fadeIn: number;
  fadeOut: number;
  /** The strip that it takes over from. Their window runs from `start` to `from.end`. */
  from?: Span;
  /** Whether it lies wholly inside an earlier strip, and so plays over it. */
  inside: boolean;
}

/**
 * Lays out one layer's strips, sorted by start and then by their order in the file.
 * The timeline draws these spans and the blend plays them, so the two cannot disagree.
 */
export function layOut(strips: readonly Strip[], timingOf: (strip: Strip) => ClipTiming): Span[] {
  const spans = settleEnds(strips.map((strip) => spanAlone(strip, timingOf(strip))));
  let open: Span[] = [];
  for (const span of spans) {
    open = open.filter(({ end }) => end > span.start + EPSILON_SECONDS);
    span.inside = open.some((earlier) => outlasts(earlier, span));
    for (const earlier of open) {
      if (outlasts(earlier, span) || earlier.inside !== span.inside) continue;
      earlier.fadeOut = 0;
      span.fadeIn = 0;
      if (!span.from || earlier.end >= span.from.end) span.from = earlier;
    }
    open.push(span);
  }
  return spans;
}

/** Sorts spans from `spanAlone` in place, and ends endless and clamped ones at their successors. */
export function settleEnds(spans: Span[]): Span[] {
  spans.sort(byStart);
  for (let i = spans.length - 1; i >= 0; i--) settleEnd(spans, i);
  return spans;
}

/** Compares starts, treating near-equal ones as equal so that a stable sort keeps their order. */
export function byStart(a: { start: number }, b: { start: number }): number {
  return Math.abs(a.start - b.start) > EPSILON_SECONDS ? a.start - b.start : 0;
}

/** How far a span counts towards the project's length: an endless loop counts once. */
export function countedEnd({ strip, start, cycleSeconds, playEnd }: Span): number {
  return strip.loop < 0 ? Math.min(start + cycleSeconds, playEnd) : playEnd;
}

/** Where a strip would fall with no neighbours. */
export function spanAlone(strip: Strip, clip: ClipTiming): Span {
  const { start, fadeIn, fadeOut, loop, warp } = strip;
  const { durationSeconds: clipSeconds, startSeconds: clipStart = 0 } =
    typeof clip === 'number' ? { durationSeconds: clip } : clip;
  // A strip may include the time between its file's 0 and a late first key, where that key holds.
  const earliest = Math.min(0, -clipStart) + 0;
  const { in: first, out: last = Infinity } = trimOf(strip);
  const out = clamp(last - clipStart, earliest, clipSeconds);
  const usual = out > EPSILON_SECONDS ? 0 : earliest;
  const from = first === undefined ? usual : clamp(first - clipStart, earliest, out);
  const cycleSeconds = warp ? warp[warp.length - 1][0] : (out - from) / strip.speed;
  const end = loop < 0 ? Infinity : start + cycleSeconds * loop;
  return {
    strip,
    clipSeconds,
    clipStart,
    in: from,
    out,
    speed: warp ? (out - from) / cycleSeconds : strip.speed,
    warp: warp && curveOf(strip, warp, clipStart + from, out - from),
    cycleSeconds,
    start,
    playEnd: end,
    end,
    fadeIn,
    fadeOut,
    inside: false,
  };
}

/** The part of its file that a strip asks for. A warp's ends take the place of `in` and `out`. */
export function trimOf(strip: Strip): Pick<Strip, 'in' | 'out'> {
  const { warp } = strip;
  return warp ? { in: warp[0][1], out: warp[warp.length - 1][1] } : strip;
}

/** A strip with a closed seam counts as a loop, even if it plays less than one pass. */
export function isLoop({ loop, seam }: Strip): boolean {
  return loop < 0 || loop > 1 || seam > 0;
}

/** A first key that is late holds its frame until then. */
function curveOf(strip: Strip, pins: WarpPin[], from: number, passSeconds: number): Warp {
  const keys = pins.map(([time, source, speed]): WarpKey => [time, source - from, speed]);
  if (keys[0][0] > 0) keys.unshift([0, keys[0][1]]);
  const warp = warpThrough(keys, isLoop(strip));
  return strip.reverse ? reversedWarp(warp, passSeconds) : warp;
}

/** Ends an endless or clamped span when the next has faded in. Later spans are settled first. */
function settleEnd(spans: Span[], index: number): void {
  const span = spans[index];
  const endless = span.strip.loop < 0;
  if (!endless && !span.strip.clamp) return;
  let at = index + 1;
  while (!endless && at < spans.length && outlasts(span, spans[at])) at++;
  const next = spans.at(at);
  const handover = next ? Math.min(next.start + next.fadeIn, next.end) : Infinity;
  span.end = endless ? handover : Math.max(span.playEnd, handover);
  span.playEnd = Math.min(span.playEnd, span.end);
}

function outlasts(a: Span, b: Span): boolean {
  return a.end > b.end + EPSILON_SECONDS;
}
