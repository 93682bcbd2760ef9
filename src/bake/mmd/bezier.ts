import { clamp } from '../../rig/math';
import { CURVE_MAX } from '../../rig/mmd/curves';

/** What MMD writes for a straight line: x1, y1, x2 and y2. */
export const LINEAR_CURVE = [20, 20, 107, 107];

const MOST_POINTS = 16;
const FIRST_STEP = 32;
/**
 * Players find a curve's point by bisection, and stop when x is close enough. Where the curve is
 * near vertical, y is then far off. So x must have this much slope at both ends and in the middle.
 */
const LEAST_RUN = 8;
/** Search directions: x1 and x2 apart, together, and each alone. */
const MOVES = [1, -1].flatMap((s) => [
  [s, -s],
  [s, s],
  [s, 0],
  [0, s],
]);

const [fractions, targets, firsts, seconds, rests] = Array.from(
  { length: 5 },
  () => new Float64Array(MOST_POINTS),
);
const [trial, best] = [new Uint8Array(4), new Uint8Array(4)];

/**
 * Fits a VMD Bezier curve to `weights` and writes it at `out[o]`. `weights` has, for each frame of
 * a span, the fraction of the way from the first key to the last. The search stops once the error
 * is within `enough`.
 *
 * For given x1 and x2 the curve is linear in y1 and y2, so those come from least squares, and only
 * x1 and x2 are searched for.
 */
export function fitCurve(
  out: Uint8Array,
  o: number,
  weights: Float64Array,
  span: number,
  enough: number,
): void {
  let least = 0;
  for (let i = 1; i < span; i++) least = Math.max(least, Math.abs(weights[i] - i / span));
  best.set(LINEAR_CURVE);
  const count = Math.min(span - 1, MOST_POINTS);
  for (let n = 0; n < count; n++) {
    const i = Math.round(((n + 1) * span) / (count + 1));
    fractions[n] = i / span;
    targets[n] = weights[i];
  }

  let [x1, x2, here] = [42, 85, Number.POSITIVE_INFINITY];
  const improves = (a: number, b: number): boolean => {
    const isSteep = Math.min(a, CURVE_MAX - b, (CURVE_MAX - a + b) / 3) < LEAST_RUN;
    if (isSteep || b < 0 || a > CURVE_MAX) return false;
    const error = tryCurve(a, b, count);
    if (error < least) {
      least = error;
      best.set(trial);
    }
    if (error >= here) return false;
    [x1, x2, here] = [a, b, error];
    return true;
  };
  if (least > enough) improves(x1, x2);
  for (let step = FIRST_STEP; step >= 1 && least > enough; ) {
    if (MOVES.some(([a, b]) => improves(x1 + step * a, x2 + step * b))) continue;
    // Steps this small cannot remove this much error.
    if (least - enough > step / CURVE_MAX / 4) break;
    step >>= 1;
  }
  out.set(best, o);
}

/** Puts in `trial` the best curve with these x values, and returns its largest error. */
function tryCurve(x1: number, x2: number, count: number): number {
  let [aa, ab, bb, ar, br, t] = [1e-9, 0, 1e-9, 0, 0, 0];
  for (let n = 0; n < count; n++) {
    t = solveTime(x1 / CURVE_MAX, x2 / CURVE_MAX, fractions[n], t);
    const a = 3 * t * (1 - t) * (1 - t);
    const b = 3 * t * t * (1 - t);
    const r = targets[n] - t * t * t;
    firsts[n] = a;
    seconds[n] = b;
    rests[n] = r;
    aa += a * a;
    ab += a * b;
    bb += b * b;
    ar += a * r;
    br += b * r;
  }
  // Each y is rounded and clamped before the other is solved, so that the other compensates.
  let y1 = onGrid((ar * bb - br * ab) / (aa * bb - ab * ab));
  const y2 = onGrid((br - ab * y1) / bb);
  y1 = onGrid((ar - ab * y2) / aa);
  let worst = 0;
  for (let n = 0; n < count; n++) {
    worst = Math.max(worst, Math.abs(firsts[n] * y1 + seconds[n] * y2 - rests[n]));
  }
  trial[0] = x1;
  trial[1] = Math.round(y1 * CURVE_MAX);
  trial[2] = x2;
  trial[3] = Math.round(y2 * CURVE_MAX);
  return worst;
}

function onGrid(value: number): number {
  return Math.round(clamp(value, 0, 1) * CURVE_MAX) / CURVE_MAX;
}

/** The parameter at which the curve's x is `fraction`. It is known to be at least `from`. */
function solveTime(x1: number, x2: number, fraction: number, from: number): number {
  let [low, high] = [from, 1];
  let t = Math.max(fraction, from);
  for (let step = 0; step < 20; step++) {
    const u = 1 - t;
    const miss = 3 * u * t * (u * x1 + t * x2) + t * t * t - fraction;
    if (Math.abs(miss) < 1e-5) break;
    if (miss < 0) low = t;
    else high = t;
    const next = t - miss / (3 * (u * u * x1 + 2 * u * t * (x2 - x1) + t * t * (1 - x2)));
    t = next > low && next < high ? next : (low + high) / 2;
  }
  return t;
}
