import { EPSILON_SECONDS, indexAtOrBefore } from '../../base/time';
import { lerp } from '../../rig/math';

/** The interpolation from a key to the next. `stepNext` jumps at the start, `step` at the end. */
export type CurveSpan = 'linear' | 'step' | 'stepNext' | BezierHandles;

/** A Bezier span's two inner control points, as offsets from the keys that they belong to. */
interface BezierHandles {
  outSeconds: number;
  outValue: number;
  inSeconds: number;
  inValue: number;
}

/** One animated number, as an animation package keeps it. */
export interface FCurve {
  /** In seconds, sorted, and at least one. */
  times: Float64Array;
  values: Float32Array | Float64Array;
  /** The span from `key` to the next key. `key` must not be the last. */
  span(key: number): CurveSpan;
  /** Set if no span is a step, which saves working each one out to see. */
  hasNoSteps?: boolean;
}

/** The first and last keys hold outside their range. */
export function evaluateCurve(curve: FCurve, time: number): number {
  const { times, values } = curve;
  const key = indexAtOrBefore(times, time + EPSILON_SECONDS);
  if (key < 0) return values[0];
  if (key === times.length - 1 || time - times[key] <= EPSILON_SECONDS) return values[key];
  const span = curve.span(key);
  const from = values[key];
  const to = values[key + 1];
  if (span === 'step') return from;
  if (span === 'stepNext') return to;
  const length = times[key + 1] - times[key];
  const share = (time - times[key]) / length;
  if (span === 'linear') return lerp(from, to, share);
  const t = solveBezier(span.outSeconds / length, 1 + span.inSeconds / length, share);
  return bezier(from, from + span.outValue, to + span.inValue, to, t);
}

/** The span that `time` is in, or nothing outside the keys. */
export function spanAt(curve: FCurve, time: number): CurveSpan | undefined {
  const key = indexAtOrBefore(curve.times, time);
  return key >= 0 && key < curve.times.length - 1 ? curve.span(key) : undefined;
}

/** Whether the value is constant from a key to the next. */
export function isFlat(curve: FCurve, key: number): boolean {
  if (curve.values[key] !== curve.values[key + 1]) return false;
  const span = curve.span(key);
  return typeof span === 'string' || (span.outValue === 0 && span.inValue === 0);
}

export function isConstant(curve: FCurve): boolean {
  for (let key = 0; key < curve.times.length - 1; key++) if (!isFlat(curve, key)) return false;
  return true;
}

export function isAscending(times: Float64Array): boolean {
  return times.every((time, key) => key === 0 || time >= times[key - 1]);
}

function bezier(a: number, b: number, c: number, d: number, t: number): number {
  const u = 1 - t;
  return u * u * (u * a + 3 * t * b) + t * t * (3 * u * c + t * d);
}

/** The parameter at which a Bezier from 0 to 1 reaches `x`. */
function solveBezier(first: number, second: number, x: number): number {
  if (Math.abs(first - 1 / 3) + Math.abs(second - 2 / 3) < 1e-6) return x;
  let t = 0.5;
  for (let step = 0.25; step > 1e-9; step /= 2) {
    t += bezier(0, first, second, 1, t) < x ? step : -step;
  }
  return t;
}
