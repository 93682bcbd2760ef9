import { EPSILON_SECONDS } from '../base/time';
import type { Clip } from '../rig/clip';
import { clamp } from '../rig/math';
import type { Strip } from './schema';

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
  const { start, fadeIn, fadeOut, loop, speed } = strip;
  const { durationSeconds: clipSeconds, startSeconds: clipStart = 0 } =
    typeof clip === 'number' ? { durationSeconds: clip } : clip;
  // A strip may include the time between its file's 0 and a late first key, where that key holds.
  const earliest = Math.min(0, -clipStart) + 0;
  const out = clamp((strip.out ?? Infinity) - clipStart, earliest, clipSeconds);
  const usual = out > EPSILON_SECONDS ? 0 : earliest;
  const from = strip.in === undefined ? usual : clamp(strip.in - clipStart, earliest, out);
  const cycleSeconds = (out - from) / speed;
  const end = loop < 0 ? Infinity : start + cycleSeconds * loop;
  return {
    strip,
    clipSeconds,
    clipStart,
    in: from,
    out,
    cycleSeconds,
    start,
    playEnd: end,
    end,
    fadeIn,
    fadeOut,
    inside: false,
  };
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
