import { LIMITS } from '../../base/limits';
import { clamp } from '../../rig/math';
import type { TimeUnit } from './time-unit';
import type { TimelineState } from './timeline';
import type { TimeRange } from './transport';

/** The one mapping between time and pixels. Pixels count from the left edge of the tracks. */
export type TimeScale = TimelineState['scale'];

export const ROW_PIXELS = 42;

/** Keeps time 0 clear of the edge, where the playhead would be cut in half. */
const MARGIN_PIXELS = 16;
/** Boxes are cut this far outside the view, so that their ends do not show and stay in range. */
const OVERHANG_PIXELS = 24;
const PAGE_PIXELS = 256;
const LEAST_PIXELS_PER_SECOND = 0.05;
const MOST_PIXELS_PER_SECOND = 4000;
const LABEL_PIXELS = 64;
const TICK_PIXELS = 7;

export function xOf({ startSeconds, pixelsPerSecond }: TimeScale, time: number): number {
  return (time - startSeconds) * pixelsPerSecond + MARGIN_PIXELS;
}

export function timeAt({ startSeconds, pixelsPerSecond }: TimeScale, x: number): number {
  return (x - MARGIN_PIXELS) / pixelsPerSecond + startSeconds;
}

export function visibleRange(scale: TimeScale): TimeRange {
  return { start: timeAt(scale, 0), end: timeAt(scale, scale.widthPixels) };
}

export function isInView(scale: TimeScale, start: number, end = start): boolean {
  return xOf(scale, end) >= 0 && xOf(scale, start) <= scale.widthPixels;
}

/** The pixel box of a time range, clipped to just outside the view. Either end may be infinite. */
export function boxOf(
  scale: TimeScale,
  start: number,
  end: number,
): { left: number; width: number } {
  const cut = (time: number): number =>
    clamp(xOf(scale, time), -OVERHANG_PIXELS, scale.widthPixels + OVERHANG_PIXELS);
  return { left: cut(start), width: cut(end) - cut(start) };
}

/** A somewhat wider view that holds this one, and stays the same through a short scroll. */
export function pageOf({ startSeconds, pixelsPerSecond, widthPixels }: TimeScale): TimeScale {
  const pageSeconds = PAGE_PIXELS / pixelsPerSecond;
  return {
    startSeconds: Math.floor(startSeconds / pageSeconds) * pageSeconds,
    pixelsPerSecond,
    widthPixels: widthPixels + PAGE_PIXELS,
  };
}

export function scrolled(scale: TimeScale, pixels: number): TimeScale {
  const startSeconds = clamp(
    scale.startSeconds + pixels / scale.pixelsPerSecond,
    0,
    LIMITS.seconds,
  );
  return startSeconds === scale.startSeconds ? scale : { ...scale, startSeconds };
}

/** Zooms so that the time at `x` stays there, as far as the start of the timeline allows. */
export function zoomed(scale: TimeScale, factor: number, x: number): TimeScale {
  const pixelsPerSecond = clamp(
    scale.pixelsPerSecond * factor,
    LEAST_PIXELS_PER_SECOND,
    MOST_PIXELS_PER_SECOND,
  );
  const next = { ...scale, pixelsPerSecond };
  return scrolled(next, xOf(next, timeAt(scale, x)) - x);
}

/** Shows all of `seconds`, with some room after it to drop a clip in. */
export function fittedTo(scale: TimeScale, seconds: number): TimeScale {
  const room = (scale.widthPixels - MARGIN_PIXELS) * 0.85;
  const pixelsPerSecond = clamp(
    room / Math.max(seconds, 2),
    LEAST_PIXELS_PER_SECOND,
    MOST_PIXELS_PER_SECOND,
  );
  return { ...scale, startSeconds: 0, pixelsPerSecond };
}

/** Scrolls, if necessary, to show `time`. */
export function revealing(scale: TimeScale, time: number): TimeScale {
  if (isInView(scale, time)) return scale;
  const x = xOf(scale, time);
  return scrolled(scale, x - scale.widthPixels * (x < 0 ? 0.5 : 0.05));
}

export interface Tick {
  time: number;
  labelled: boolean;
}

/** The ruler's marks, at round numbers of the unit. Frames are never divided. */
export function ticksOf(scale: TimeScale, unit: Pick<TimeUnit, 'name' | 'perSecond'>): Tick[] {
  const pixelsPerUnit = scale.pixelsPerSecond / unit.perSecond;
  const steps = roundSteps(unit);
  const major = steps.find((step) => step * pixelsPerUnit >= LABEL_PIXELS) ?? Math.max(...steps);
  const divides = (step: number): boolean =>
    Math.abs(major / step - Math.round(major / step)) < 1e-9;
  const minor = steps.find((step) => step * pixelsPerUnit >= TICK_PIXELS && divides(step)) ?? major;
  const { start, end } = visibleRange(scale);
  const first =
    Math.max(0, Math.floor((start * unit.perSecond) / major)) * Math.round(major / minor);
  const count = Math.floor((end * unit.perSecond) / minor) - first + 1;
  return Array.from({ length: Math.max(0, count) }, (_, i) => ({
    time: ((first + i) * minor) / unit.perSecond,
    labelled: i % Math.round(major / minor) === 0,
  }));
}

function roundSteps({ name, perSecond }: Pick<TimeUnit, 'name' | 'perSecond'>): number[] {
  const seconds = [1, 2, 5, 10, 30, 60, 120, 300, 600, 1800];
  if (name === 'seconds') return [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, ...seconds];
  const fps = Math.max(1, Math.round(perSecond));
  const within = [1, 2, 5, 10, 12, 15, 30].filter((step) => step < fps && fps % step === 0);
  return [...within, ...seconds.map((step) => step * fps)];
}
