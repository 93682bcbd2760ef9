import { EPSILON_SECONDS, indexAtOrBefore } from '../base/time';
import type { BoundClip } from '../rig/bound-clip';
import type { Interval } from '../rig/contacts';
import { clamp, lerp } from '../rig/math';
import { type ClipPart, limbsOver, wholeOf } from './ends';

/**
 * How a strip's cycle advances as it plays. Times are seconds of its clip played since the strip
 * began. A phase counts strides: it is whole in the middle of each step on the left foot, and half
 * way to the next in the middle of a step on the right.
 *
 * A walk and a run cannot agree on both landing and lifting, since only one of them leaves the
 * ground. They can agree on the middle of a step, where the foot passes under the body.
 */
export interface Gait {
  /** Both rise. The phase is linear between them, and beyond. */
  times: number[];
  phases: number[];
  repeat?: Repeat;
}

/** At `end` a gait goes back by `seconds`, which hold whole `strides`. */
interface Repeat {
  end: number;
  seconds: number;
  strides: number;
  /** A closed cycle goes round before its start too. */
  isClosed: boolean;
}

/** The part of a clip that a strip plays, and whether it plays it more than once. */
export interface PlayedPart extends ClipPart {
  clip: BoundClip;
  reverse: boolean;
  loops: boolean;
}

/** When the left foot is down, and when the right is. */
export type Steps = readonly (readonly Interval[])[];

interface Footfall {
  time: number;
  foot: number;
}

/** A step that comes this near an end of the part may go on beyond it. */
const EDGE_SECONDS = 0.075;
/** A touch that is shorter than this share of the foot's longest is a scuff. */
const SCUFF = 0.25;
/** A foot that is down for this share of a cycle is standing. */
const STANDING = 0.9;
/** In a gait, no step is this many times as quick or as slow as the mean. */
const UNEVEN = 2.5;

/** Undefined unless the feet step at a steady pace. */
export function gaitOfSteps(part: PlayedPart, steps: Steps): Gait | undefined {
  const cycle = cycleOf(part);
  const footfalls = steps
    .flatMap((own, foot) => {
      const middles = cycle ? middlesInCycle(own, cycle) : middlesInTake(own, part);
      return middles.map((time) => ({ time: playedTo(part, time), foot }));
    })
    .sort((a, b) => a.time - b.time);
  // In a hop or a gallop the feet land too close together for both to count.
  return [footfalls, footfalls.filter(({ foot }) => foot === 0)]
    .filter(({ length }) => length >= (cycle ? 1 : 2))
    .map((each) => (cycle ? closedGait(each, part, cycle) : openGait(each, part)))
    .find(isEven);
}

/** For a cycle with no steps to go by: all of it is one stride. Undefined if it is no cycle. */
export function gaitOfPass(part: PlayedPart): Gait | undefined {
  const cycle = cycleOf(part);
  if (!cycle) return undefined;
  const time = Math.min(playedTo(part, cycle.from), playedTo(part, cycle.to));
  return closedGait([{ time, foot: 0 }], part, cycle);
}

/** How many times a gait has gone back after so many seconds. */
export function repeatsAfter({ repeat }: Gait, played: number): number {
  return repeat ? repeatsOf(repeat, (played - repeat.end) / repeat.seconds) : 0;
}

export function phaseAfter(gait: Gait, played: number): number {
  const { repeat } = gait;
  if (!repeat) return phaseWithin(gait, played);
  const repeats = repeatsAfter(gait, played);
  return phaseWithin(gait, played - repeats * repeat.seconds) + repeats * repeat.strides;
}

/** The phase on the first pass, and on past its ends. */
export function phaseWithin({ times, phases }: Gait, played: number): number {
  return interpolate(times, phases, played);
}

/** The inverse of `phaseAfter`. */
export function playedAtPhase({ times, phases, repeat }: Gait, phase: number): number {
  if (!repeat) return interpolate(phases, times, phase);
  const endPhase = interpolate(times, phases, repeat.end);
  const repeats = repeatsOf(repeat, (phase - endPhase) / repeat.strides);
  return interpolate(phases, times, phase - repeats * repeat.strides) + repeats * repeat.seconds;
}

function repeatsOf({ isClosed }: Repeat, lengthsPastEnd: number): number {
  return Math.max(isClosed ? -Infinity : 0, Math.floor(lengthsPastEnd) + 1);
}

/** The part that can go round. A piece of a cycle, as a split leaves, goes on into the rest of it. */
function cycleOf(part: PlayedPart): ClipPart | undefined {
  const { clip, from, to, loops } = part;
  if (clip.isPose || to - from <= EPSILON_SECONDS) return undefined;
  if (loops) return part;
  const whole = wholeOf(clip);
  const isPiece = whole.from <= from + EPSILON_SECONDS && to <= whole.to + EPSILON_SECONDS;
  return (isPiece ? [whole, part] : [part]).find((each) => limbsOver(clip, each) === 'closed');
}

function playedTo({ from, to, reverse }: PlayedPart, time: number): number {
  return reverse ? to - time : time - from;
}

/** The middle of each step. One that runs over the seam counts once. */
function middlesInCycle(steps: readonly Interval[], { from, to }: ClipPart): number[] {
  const seconds = to - from;
  const within = steps
    .filter(({ start, end }) => end >= from && start <= to)
    .map(({ start, end }) => ({ start: Math.max(start, from), end: Math.min(end, to) }));
  const last = within.length - 1;
  if (last > 0 && within[0].start + seconds - within[last].end < EDGE_SECONDS) {
    within[last].end = within[0].end + seconds;
    within.shift();
  }
  if (within.some(({ start, end }) => end - start > STANDING * seconds)) return [];
  return middlesOf(within).map((time) => (time < to ? time : time - seconds));
}

/** Likewise in a take that does not go round. A step that the clip cuts short has no known middle. */
function middlesInTake(steps: readonly Interval[], { clip, from, to }: PlayedPart): number[] {
  const isWhole = ({ start, end }: Interval): boolean =>
    start > EDGE_SECONDS && end < clip.durationSeconds - EDGE_SECONDS;
  return middlesOf(steps.filter((step) => isWhole(step) && step.end >= from && step.start <= to));
}

function middlesOf(steps: readonly Interval[]): number[] {
  const longest = steps.reduce((most, { start, end }) => Math.max(most, end - start), 0);
  return steps
    .filter(({ start, end }) => end - start >= SCUFF * longest)
    .map(({ start, end }) => (start + end) / 2);
}

function closedGait(footfalls: Footfall[], part: PlayedPart, { from, to }: ClipPart): Gait {
  const seconds = to - from;
  const [first, last] = [footfalls[0], footfalls[footfalls.length - 1]];
  const { times, phases } = counted([
    { ...last, time: last.time - seconds },
    ...footfalls,
    { ...first, time: first.time + seconds },
  ]);
  const end = playedTo(part, part.reverse ? from : to);
  const strides = phases[footfalls.length] - phases[0];
  return { times, phases, repeat: { end, seconds, strides, isClosed: true } };
}

/** A take that is still stepping as it ends goes back by whole strides, so that it never runs out. */
function openGait(footfalls: Footfall[], { from, to }: ClipPart): Gait {
  const { times, phases } = counted(footfalls);
  const end = to - from;
  const endPhase = interpolate(times, phases, end);
  const strides = Math.floor(endPhase - phases[0]);
  if (strides < 1 || endPhase > phases[phases.length - 1] + 1) return { times, phases };
  const seconds = end - interpolate(phases, times, endPhase - strides);
  return { times, phases, repeat: { end, seconds, strides, isClosed: false } };
}

function counted(footfalls: Footfall[]): Gait {
  const phases = [footfalls[0].foot / 2];
  for (let i = 1; i < footfalls.length; i++) {
    phases.push(phases[i - 1] + (footfalls[i].foot === footfalls[i - 1].foot ? 1 : 0.5));
  }
  return { times: footfalls.map(({ time }) => time), phases };
}

function isEven({ times, phases }: Gait): boolean {
  const strideSeconds = (a: number, b: number): number =>
    (times[b] - times[a]) / (phases[b] - phases[a]);
  const mean = strideSeconds(0, times.length - 1);
  return times.slice(1).every((_, i) => {
    const ratio = strideSeconds(i, i + 1) / mean;
    return ratio < UNEVEN && ratio > 1 / UNEVEN;
  });
}

/** The line through the two points around `x`, or the nearest two. */
function interpolate(xs: readonly number[], ys: readonly number[], x: number): number {
  const i = clamp(indexAtOrBefore(xs, x), 0, xs.length - 2);
  return lerp(ys[i], ys[i + 1], (x - xs[i]) / (xs[i + 1] - xs[i]));
}
