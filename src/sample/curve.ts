import { clamp, smoothstep } from '../rig/math';

export type ScalarCurve = (x: number) => number;

/** Rises smoothly from 0 at `from` to 1 at `to`, which may be the lower of the two. */
export function ramp(x: number, from: number, to: number): number {
  return smoothstep(clamp((x - from) / (to - from), 0, 1));
}

/** A cubic from `a` at t = 0 to `b` at t = 1, with the given slopes there. */
export function hermite(a: number, slopeA: number, b: number, slopeB: number, t: number): number {
  return a + (b - a) * smoothstep(t) + t * (1 - t) * (slopeA * (1 - t) - slopeB * t);
}

/** A monotone cubic through sorted keys. It never overshoots, and holds beyond its ends. */
export function curve(...keys: [x: number, y: number][]): ScalarCurve {
  const secants = keys.slice(1).map(([x, y], i) => (y - keys[i][1]) / (x - keys[i][0]));
  const slopes = keys.map((_, i) => {
    const before = secants[Math.max(i - 1, 0)];
    const after = secants[Math.min(i, secants.length - 1)];
    return before * after > 0 ? (2 * before * after) / (before + after) : 0;
  });
  return (x) => {
    let i = 0;
    while (i < keys.length - 2 && x > keys[i + 1][0]) i++;
    const span = keys[i + 1][0] - keys[i][0];
    const t = clamp((x - keys[i][0]) / span, 0, 1);
    return hermite(keys[i][1], slopes[i] * span, keys[i + 1][1], slopes[i + 1] * span, t);
  };
}

/** A cosine with a period of 1, which peaks at `peak`. */
export function cycle(phase: number, peak = 0): number {
  return Math.cos(2 * Math.PI * (phase - peak));
}
