import { LIMITS } from '../../base/limits';
import { EPSILON_SECONDS } from '../../base/time';
import { clamp } from '../../rig/math';
import type { Id, Project } from '../schema';
import { isLoop, type Span } from '../spans';
import { type ClipSeconds, findSpan, findStrip } from './find';
import { isSame, tidy } from './patch';
import { onePass, sourceRange, timeInPass } from './source-time';
import { type StripSettings, updateStrips } from './strips';
import { atSpeed, meanSpeed } from './warp-keys';

export type Edge = 'start' | 'end';

export const SLOWEST = 0.01;
export const FASTEST = 100;

/** An edit of one strip by a time: where an edge goes, or how far its clip slips. */
export type TimeEdit = (
  project: Project,
  id: Id,
  seconds: number,
  clipSeconds: ClipSeconds,
) => Project;

interface EditTarget {
  span: Span;
  /** No edit leaves a strip shorter than this. */
  frameSeconds: number;
}

function timeEdit(change: (target: EditTarget, seconds: number) => StripSettings): TimeEdit {
  return (project, id, seconds, lengthOf) => {
    const span = findSpan(project, id, lengthOf)?.span;
    if (!span) return project;
    const target = { span, frameSeconds: 1 / project.fps };
    return updateStrips(project, [id], change(target, seconds));
  };
}

/**
 * Moves a strip's start and keeps its end. A single pass shows more or less of its clip, without
 * shifting it. A loop keeps its whole cycle, and repeats more or fewer times.
 */
export const trimStart = timeEdit(({ span, frameSeconds }, time) => {
  const { strip, start, playEnd, cycleSeconds } = span;
  const loops = isLoop(strip);
  const [spare] = spareSeconds(span);
  const earliest = loops ? 0 : Math.max(0, start - spare);
  const to = clamp(time, earliest, Math.max(start, playEnd - frameSeconds));
  if (isSame(to, start) || cycleSeconds <= 0) return {};
  if (strip.loop < 0) return { start: tidy(to) };
  if (loops) return { start: tidy(to), loop: tidy((playEnd - to) / cycleSeconds) };
  return { start: tidy(to), ...onePass(span, to - start, playEnd - start) };
});

/** Moves a strip's end. A single pass shows more of its clip, and loops once that runs out. */
export const trimEnd = timeEdit(({ span, frameSeconds }, time) => {
  const { strip, start, cycleSeconds } = span;
  const length = clamp(time - start, frameSeconds, LIMITS.seconds);
  if (isSame(start + length, span.playEnd)) return {};
  const loops = isLoop(strip);
  if (strip.seam > 0 && cycleSeconds > 0) return { loop: tidy(length / cycleSeconds) };
  const [, spare] = spareSeconds(span);
  const pass = Math.min(length, loops ? cycleSeconds : cycleSeconds + spare);
  if (pass <= 0) return {};
  const loop = isSame(length, pass) ? 1 : tidy(length / pass);
  if (span.warp && isSame(pass, cycleSeconds)) return { loop };
  return { ...onePass(span, 0, pass), loop };
});

/** `trimEnd` for a typed time. One that is not after the start is a mistake, and is ignored. */
export const setEnd: TimeEdit = (project, id, time, clipSeconds) =>
  time > (findStrip(project, id)?.strip.start ?? Infinity) + EPSILON_SECONDS
    ? trimEnd(project, id, time, clipSeconds)
    : project;

/** Slides the clip under a strip by `seconds` of the timeline, while the strip stays put. */
export const slip = timeEdit(({ span }, seconds) => {
  if (span.warp) {
    const [before, after] = spareSeconds(span);
    const from = clamp(-seconds, Math.min(0, -before), after);
    const { warp } = onePass(span, from, from + span.cycleSeconds);
    return isSame(from, 0) ? {} : { warp };
  }
  const { speed, reverse } = span.strip;
  const shift = clamp(
    seconds * speed * (reverse ? 1 : -1),
    Math.min(0, -span.in),
    span.clipSeconds - span.out,
  );
  return isSame(shift, 0) ? {} : sourceRange(span, span.in + shift, span.out + shift);
});

/** Moves a strip's end by changing its speed. */
export const stretchEnd = timeEdit(({ span, frameSeconds }, time) => {
  if (isSame(time, span.playEnd)) return {};
  return atSpeed(span.strip, speedFor(span, Math.max(time - span.start, frameSeconds)));
});

/** Moves a strip's start by changing its speed. */
export const stretchStart = timeEdit(({ span, frameSeconds }, time) => {
  if (isSame(time, span.start) || span.strip.loop < 0) return {};
  const speed = speedFor(span, Math.max(span.playEnd - Math.max(0, time), frameSeconds));
  const length = ((span.playEnd - span.start) * meanSpeed(span.strip)) / speed;
  return { ...atSpeed(span.strip, speed), start: tidy(Math.max(0, span.playEnd - length)) };
});

/** Sets the speed of a strip or a cue, which for a warped one is its mean speed. */
export const setSpeed: TimeEdit = (project, id, speed) =>
  updateStrips(project, [id], (strip) => atSpeed(strip, speed));

/** Makes the fade in last until `time`. */
export const fadeInUntil = timeEdit(({ span }, time) => ({
  fadeIn: tidy(clamp(time, span.start, span.playEnd) - span.start),
}));

/** Makes the fade out begin at `time`. A strip that held its last pose for ever releases it. */
export const fadeOutFrom = timeEdit(({ span }, time) => {
  const end = fadeOutEnd(span);
  if (end === Infinity) return {};
  const fadeOut = tidy(end - clamp(time, span.start, end));
  return fadeOut > 0 && span.end === Infinity ? { fadeOut, clamp: false } : { fadeOut };
});

/** Where a span's fade out ends, or would if it had one. Infinity for a loop with no end. */
export function fadeOutEnd({ end, playEnd }: Span): number {
  return end === Infinity ? playEnd : end;
}

/** How many timeline seconds of the clip are trimmed off before and after a span's pass. */
export function spareSeconds(span: Span): [before: number, after: number] {
  const [first, last] = span.strip.reverse ? [span.clipSeconds, 0] : [0, span.clipSeconds];
  return [-timeInPass(span, first), timeInPass(span, last) - span.cycleSeconds];
}

function speedFor({ strip, start, playEnd, cycleSeconds }: Span, length: number): number {
  const before = playEnd === Infinity ? cycleSeconds : playEnd - start;
  return tidy(clamp((meanSpeed(strip) * before) / length, SLOWEST, FASTEST));
}
