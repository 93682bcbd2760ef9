import { indexAtOrBefore } from '../base/time';
import { clamp, type Floats, invertQuat, lerp, multiplyQuat, slerp, smoothstep } from '../rig/math';
import { fromRotationVector, toRotationVector } from '../rig/rotation-vector';

/** One value's keys, wherever they are kept: key n is `width` numbers from `offset + n * stride`. */
export interface Curve {
  values: Floats;
  offset: number;
  stride: number;
  width: number;
  isRotation: boolean;
  /** A morph's weight, which must not be pushed below 0 or above 1, unless its keys go there. */
  isWeight?: boolean;
  /** Takes out of a mismatch of position whatever is travel, and so is meant to add up. */
  keepTravel?(mismatch: number[]): void;
}

/** A cycle among keys at `times`, and how far from its seam, on either side, keys may be changed. */
export interface Seam {
  times: Float64Array;
  from: number;
  to: number;
  spreadSeconds: number;
}

/** A mismatch of velocity is made up within this, or it would swing the pose wide. */
const MOMENTUM_SECONDS = 0.25;

/** Closes one curve, in place. Keys outside the cycle move with its ends, so nothing jumps there. */
export function closeCurve(curve: Curve, { times, from, to, spreadSeconds }: Seam): void {
  const spread = Math.min(spreadSeconds, (to - from) / 2);
  if (times.length < 3 || spread <= 0) return;
  const step = Math.min(spread, times[times.length - 1] / (times.length - 1));
  const at = (time: number): number[] => valueAt(curve, times, time);
  const gap = change(curve, at(from), at(to));
  curve.keepTravel?.(gap);
  const leaving = change(curve, at(from), at(from + step));
  const arriving = change(curve, at(to - step), at(to));
  const slip = arriving.map((value, k) => (value - leaving[k]) / step);
  if ([...gap, ...slip].every((value) => value === 0)) return;

  const momentum = Math.min(spread, Math.max(MOMENTUM_SECONDS, 3 * step));
  const shift = gap.map(() => 0);
  const bounds = curve.isWeight && weightBounds(curve, times.length);
  for (let key = 0; key < times.length; key++) {
    const isEarly = times[key] < (from + to) / 2;
    const away = isEarly ? times[key] - from : to - times[key];
    if (away >= spread) continue;
    const ofGap = 1 - smoothstep(Math.max(0, away) / spread);
    const ofSlip = clamp(away, -step, momentum) * (1 - clamp(away / momentum, 0, 1)) ** 2;
    for (let k = 0; k < shift.length; k++) {
      shift[k] = ((isEarly ? ofGap : -ofGap) * gap[k] + ofSlip * slip[k]) / 2;
    }
    nudge(curve, key, shift);
    const o = curve.offset + key * curve.stride;
    if (bounds) curve.values[o] = clamp(curve.values[o], ...bounds);
  }
}

/** 0 and 1, widened to take in the keys of a curve of one number. */
function weightBounds({ values, offset, stride }: Curve, keyCount: number): [number, number] {
  let [least, most] = [0, 1];
  for (let key = 0; key < keyCount; key++) {
    least = Math.min(least, values[offset + key * stride]);
    most = Math.max(most, values[offset + key * stride]);
  }
  return [least, most];
}

function valueAt(curve: Curve, times: Float64Array, time: number): number[] {
  const { values, offset, stride, width } = curve;
  const key = clamp(indexAtOrBefore(times, time), 0, times.length - 2);
  const t = clamp((time - times[key]) / (times[key + 1] - times[key]), 0, 1);
  const o = offset + key * stride;
  const value = Array.from({ length: width }, (_, k) =>
    lerp(values[o + k], values[o + stride + k], t),
  );
  if (curve.isRotation) slerp(value, 0, values, o, values, o + stride, t);
  return value;
}

const turn = new Float64Array(4);

/** What takes `a` to `b`. For rotations it is axis times angle, in the parent's space. */
function change({ isRotation }: Curve, a: number[], b: number[]): number[] {
  if (!isRotation) return b.map((value, k) => value - a[k]);
  const vector = [0, 0, 0];
  invertQuat(turn, 0, a, 0);
  multiplyQuat(turn, 0, b, 0, turn, 0);
  toRotationVector(vector, 0, turn);
  return vector;
}

function nudge({ values, offset, stride, isRotation }: Curve, key: number, shift: number[]): void {
  const o = offset + key * stride;
  if (isRotation) {
    fromRotationVector(turn, shift, 0);
    multiplyQuat(values, o, turn, 0, values, o);
  } else for (let k = 0; k < shift.length; k++) values[o + k] += shift[k];
}
