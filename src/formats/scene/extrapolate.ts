import { checkLimit } from '../../base/limits';
import { EPSILON_SECONDS } from '../../base/time';
import { clamp } from '../../rig/math';
import type { CurveSpan, FCurve } from './curve';
import { BYTES_PER_TIME, type ClipRange, JUMP_SECONDS } from './sample-times';

/** What a curve does before its first key, or after its last. */
export interface Extrapolation {
  /** `offset` repeats from the value at which the last cycle ended. `slope` continues linearly. */
  mode: 'hold' | 'repeat' | 'offset' | 'mirror' | 'slope';
  /** How often it repeats before it holds. May be Infinity. */
  count: number;
}

interface FCurveKey {
  time: number;
  value: number;
  /** The span from it to the next key. */
  span: CurveSpan;
}

/** Bakes a curve's extrapolation into keys, as far as `range` needs. */
export function extrapolate(
  curve: FCurve,
  before: Extrapolation,
  after: Extrapolation,
  range: ClipRange,
): FCurve {
  const { times } = curve;
  const last = times.length - 1;
  const period = times[last] - times[0];
  if (period <= 2 * JUMP_SECONDS) return curve;
  // Pass 0 is the curve's own keys.
  const passAt = (time: number): number =>
    clamp(Math.floor((time - times[0]) / period), -repeats(before), repeats(after));
  const firstPass = passAt(range.start - EPSILON_SECONDS);
  const passes = passAt(range.end + EPSILON_SECONDS) - firstPass + 1;
  checkLimit('unpackedBytes', passes * times.length * BYTES_PER_TIME);

  const keys: FCurveKey[] = [];
  for (let pass = firstPass; pass < firstPass + passes; pass++) {
    append(keys, keysOfPass(curve, pass, pass < 0 ? before : after), pass);
  }
  if (before.mode === 'slope' && range.start < times[0]) {
    keys.unshift(keyOnSlope(curve, 0, range.start));
  }
  if (after.mode === 'slope' && range.end > times[last]) {
    keys.push(keyOnSlope(curve, last, range.end));
  }
  return {
    times: Float64Array.from(keys, ({ time }) => time),
    values: Float64Array.from(keys, ({ value }) => value),
    span: (key) => keys[key].span,
  };
}

function repeats({ mode, count }: Extrapolation): number {
  return mode === 'hold' || mode === 'slope' ? 0 : count;
}

function keysOfPass(curve: FCurve, pass: number, { mode }: Extrapolation): FCurveKey[] {
  const { times, values } = curve;
  const last = times.length - 1;
  const shift = pass * (times[last] - times[0]);
  const lift = mode === 'offset' ? pass * (values[last] - values[0]) : 0;
  const isReversed = mode === 'mirror' && pass % 2 !== 0;
  return Array.from(times, (time, key): FCurveKey => {
    if (!isReversed) {
      const span = key < last ? curve.span(key) : 'linear';
      return { time: time + shift, value: values[key] + lift, span };
    }
    const twin = last - key;
    const span = twin > 0 ? reversed(curve.span(twin - 1)) : 'linear';
    return { time: times[0] + times[last] - times[twin] + shift, value: values[twin], span };
  });
}

function reversed(span: CurveSpan): CurveSpan {
  if (span === 'linear') return span;
  if (typeof span === 'string') return span === 'step' ? 'stepNext' : 'step';
  const { outSeconds, outValue, inSeconds, inValue } = span;
  return { outSeconds: -inSeconds, outValue: inValue, inSeconds: -outSeconds, inValue: outValue };
}

/**
 * Appends a pass. If the value jumps between two passes, the instant of the jump belongs to pass 0
 * if that is one of them, and otherwise to the one further from pass 0.
 */
function append(keys: FCurveKey[], added: FCurveKey[], pass: number): void {
  const [first] = added;
  const end = keys.pop();
  if (end && Math.abs(end.value - first.value) > 1e-9) {
    if (pass === 1 || pass < 0) first.time += JUMP_SECONDS;
    else end.time -= JUMP_SECONDS;
    keys.push(end);
  }
  for (const key of added) keys.push(key);
}

/** A key at `time` on the tangent at the curve's first or last key. */
function keyOnSlope(curve: FCurve, end: number, time: number): FCurveKey {
  const { times, values } = curve;
  const key = Math.max(0, end - 1);
  const span = curve.span(key);
  let slope = 0;
  if (span === 'linear') slope = (values[key + 1] - values[key]) / (times[key + 1] - times[key]);
  else if (typeof span === 'object') {
    slope = end === 0 ? span.outValue / span.outSeconds : span.inValue / span.inSeconds;
  }
  const rise = Number.isFinite(slope) ? slope * (time - times[end]) : 0;
  return { time, value: values[end] + rise, span: 'linear' };
}
