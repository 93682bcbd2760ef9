import { checkLimit } from '../../base/limits';
import { distinctTimes, EPSILON_SECONDS, indexAtOrBefore } from '../../base/time';
import { concat } from '../concat';
import { evaluateCurve, type FCurve, isFlat } from './curve';

/** The part of a file's timeline that a clip plays, in seconds. */
export interface ClipRange {
  start: number;
  end: number;
}

/** A curve that drives a track, and how densely it has to be sampled. */
export interface DrivingCurve {
  curve: FCurve;
  /**
   * An `angle` is in degrees and may make many revolutions between keys. A `nonlinear` value has a
   * nonlinear effect, so even its linear spans are sampled on every frame. A `plain` one does not.
   */
  kind: 'angle' | 'nonlinear' | 'plain';
}

/** The duration given to a jump, in a track that has only linear keys. */
export const JUMP_SECONDS = 1e-5;
/** Keys at most this many frames apart count as baked: one on every frame. */
const BAKED_FRAMES = 1.5;
const MOST_DEGREES_PER_SAMPLE = 15;
const MOST_SAMPLES_PER_FRAME = 64;
/** The memory that a sample time takes while it is gathered, sorted and sampled. */
export const BYTES_PER_TIME = 512;

/**
 * The times, on the file's timeline, at which to sample `drivers` as linear keys: both ends, every
 * key, both sides of every jump, and each frame of a span that curves or rotates.
 *
 * Nothing is added between baked keys. An angle that goes from 179° to -179° in one frame has
 * wrapped, and following it would spin the bone.
 */
export function curveSampleTimes(
  drivers: DrivingCurve[],
  range: ClipRange,
  fps: number,
): Float64Array {
  const { start, end } = range;
  const found = new Set<number>();
  const isInside = (time: number): boolean =>
    time > start + EPSILON_SECONDS && time < end - EPSILON_SECONDS;
  const add = (time: number): void => {
    if (isInside(time)) found.add(time);
    checkLimit('unpackedBytes', found.size * BYTES_PER_TIME);
  };
  // Curves often share their times, so keys are marked first, and each is added once.
  const marks = new Map(
    drivers.map(({ curve: { times } }) => [times, new Uint8Array(times.length)]),
  );
  for (const driver of drivers) {
    const { curve, kind } = driver;
    const { times } = curve;
    const isUsed = marks.get(times) ?? [];
    const first = Math.max(0, indexAtOrBefore(times, start));
    for (let key = first; key < times.length - 1 && times[key] < end; key++) {
      if (isFlat(curve, key)) continue;
      const from = times[key];
      const to = times[key + 1];
      const span = curve.hasNoSteps ? undefined : curve.span(key);
      isUsed[key] = isUsed[key + 1] = 1;
      if (span === 'step' || from === to) add(to - JUMP_SECONDS);
      else if (span === 'stepNext') add(from + JUMP_SECONDS);
      else if (needsFrames(driver, key, fps)) {
        const part = { start: Math.max(from, start), end: Math.min(to, end) };
        forEachFrame(part, start, fps, (left, right) => {
          const pieces = kind === 'angle' ? countPieces(curve, left, right) : 1;
          for (let piece = 0; piece < pieces; piece++)
            add(left + ((right - left) * piece) / pieces);
        });
      }
    }
  }
  const lists = [...marks].map(([times, isUsed]) =>
    times.filter((time, key) => isUsed[key] && isInside(time)),
  );
  const all = distinctTimes(
    concat(Float64Array, [Float64Array.from([start, end, ...found]), ...lists]),
  );
  checkLimit('unpackedBytes', all.length * BYTES_PER_TIME);
  return all;
}

function needsFrames({ curve, kind }: DrivingCurve, key: number, fps: number): boolean {
  if ((curve.times[key + 1] - curve.times[key]) * fps <= BAKED_FRAMES) return false;
  const span = curve.span(key);
  return span !== 'step' && span !== 'stepNext' && (span !== 'linear' || kind !== 'plain');
}

/** A rough lower bound on the frames that `curveSampleTimes` would add between keys. Allocates none. */
export function leastFrames(
  drivers: DrivingCurve[],
  { start, end }: ClipRange,
  fps: number,
): number {
  let most = 0;
  for (const driver of drivers) {
    const { times } = driver.curve;
    let seconds = 0;
    for (let key = 0; key < times.length - 1; key++) {
      if (!needsFrames(driver, key, fps) || isFlat(driver.curve, key)) continue;
      seconds += Math.max(0, Math.min(times[key + 1], end) - Math.max(times[key], start));
    }
    most = Math.max(most, seconds * fps);
  }
  return most;
}

/** Splits `part` at the frames counted from `origin`, and visits each piece. */
function forEachFrame(
  part: ClipRange,
  origin: number,
  fps: number,
  visit: (left: number, right: number) => void,
): void {
  const first = Math.floor((part.start - origin) * fps);
  const last = Math.ceil((part.end - origin) * fps);
  for (let frame = first; frame < last; frame++) {
    visit(
      Math.max(part.start, origin + frame / fps),
      Math.min(part.end, origin + (frame + 1) / fps),
    );
  }
}

function countPieces(curve: FCurve, left: number, right: number): number {
  const degrees = Math.abs(evaluateCurve(curve, right) - evaluateCurve(curve, left));
  return Math.min(Math.ceil(degrees / MOST_DEGREES_PER_SAMPLE) || 1, MOST_SAMPLES_PER_FRAME);
}

/** From the first key of any curve to the last. */
export function keyRange(curves: FCurve[]): ClipRange {
  const range = { start: Number.POSITIVE_INFINITY, end: Number.NEGATIVE_INFINITY };
  for (const { times } of curves) {
    range.start = Math.min(range.start, times[0]);
    range.end = Math.max(range.end, times[times.length - 1]);
  }
  return range;
}

/** The rate of the curve with the most keys, if it has one on nearly every frame of some rate. */
export function bakedRate(curves: FCurve[]): number | undefined {
  const { times } = curves.reduce((a, b) => (b.times.length > a.times.length ? b : a));
  const gaps = times.slice(1).map((time, key) => time - times[key]);
  const median = gaps.toSorted()[gaps.length >> 1];
  const even = gaps.filter((gap) => Math.abs(gap - median) < 0.05 * median);
  if (gaps.length < 4 || even.length < 0.8 * gaps.length) return undefined;
  const rate = even.length / even.reduce((sum, gap) => sum + gap);
  if (rate < 14.5 || rate > 1000.5) return undefined;
  return Math.abs(rate - Math.round(rate)) < 0.02 ? Math.round(rate) : Number(rate.toFixed(3));
}
