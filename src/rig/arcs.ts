import { slerp } from './math';

/**
 * `slerp` over many rotations at one t, which is where most of a pose's time goes.
 * The arithmetic is written out in each loop: then it sees one kind of array, and all that depends
 * on t alone is worked out once. An inner loop runs until it meets a rotation that needs more, since
 * a call inside it would slow every turn. Neither function allocates.
 */

/** 1 - cos of the arc between keys 14° apart. Up to there, two terms of the series leave 5e-9. */
const SHORT_ARC = 0.0075;

/**
 * The same for poses 95° apart, and six terms leave 5e-7. The result then needs no rescaling, which
 * would have to wait for the sum and take as long again.
 */
const WIDE_ARC = 0.325;

/** The factor of dⁿ in the series that `slerp` describes, from that of dⁿ⁻¹. */
function nextFactor(before: number, n: number, t: number): number {
  return (before * (n * n - t * t)) / (n * (2 * n + 1));
}

/** Writes to the first `count` of `targets` what lies between two rows of `keys`. */
export function slerpKeys(
  out: Float64Array,
  targets: Int32Array,
  count: number,
  keys: Float32Array,
  row: number,
  stride: number,
  t: number,
): void {
  const u = 1 - t;
  const u1 = nextFactor(u, 1, u);
  const u2 = nextFactor(u1, 2, u);
  const t1 = nextFactor(t, 1, t);
  const t2 = nextFactor(t1, 2, t);
  for (let slot = 0, i = row; slot < count; slot++, i += 4) {
    for (; slot < count; slot++, i += 4) {
      const j = i + stride;
      const o = 4 * targets[slot];
      const ax = keys[i];
      const ay = keys[i + 1];
      const az = keys[i + 2];
      const aw = keys[i + 3];
      const bx = keys[j];
      const by = keys[j + 1];
      const bz = keys[j + 2];
      const bw = keys[j + 3];
      const d = 1 - (ax * bx + ay * by + az * bz + aw * bw);
      if (d > SHORT_ARC) break;
      const wa = u + d * (u1 + d * u2);
      const wb = t + d * (t1 + d * t2);
      out[o] = wa * ax + wb * bx;
      out[o + 1] = wa * ay + wb * by;
      out[o + 2] = wa * az + wb * bz;
      out[o + 3] = wa * aw + wb * bw;
    }
    if (slot < count) slerp(out, 4 * targets[slot], keys, i, keys, i + stride, t);
  }
}

/** Moves the rotations of `targets` towards those of `over`, by t times their `mask`. */
export function slerpMasked(
  out: Float64Array,
  over: Float64Array,
  targets: Int32Array,
  mask: Float64Array,
  t: number,
): void {
  if (t <= 0) return;
  const u = 1 - t;
  const u1 = nextFactor(u, 1, u);
  const u2 = nextFactor(u1, 2, u);
  const u3 = nextFactor(u2, 3, u);
  const u4 = nextFactor(u3, 4, u);
  const u5 = nextFactor(u4, 5, u);
  const u6 = nextFactor(u5, 6, u);
  const t1 = nextFactor(t, 1, t);
  const t2 = nextFactor(t1, 2, t);
  const t3 = nextFactor(t2, 3, t);
  const t4 = nextFactor(t3, 4, t);
  const t5 = nextFactor(t4, 5, t);
  const t6 = nextFactor(t5, 6, t);
  const count = targets.length;
  for (let slot = 0; slot < count; slot++) {
    for (; slot < count && t < 1; slot++) {
      const node = targets[slot];
      if (mask[node] !== 1) break;
      const o = 4 * node;
      const bx = over[o];
      const by = over[o + 1];
      const bz = over[o + 2];
      const bw = over[o + 3];
      const ax = out[o];
      const ay = out[o + 1];
      const az = out[o + 2];
      const aw = out[o + 3];
      const dot = ax * bx + ay * by + az * bz + aw * bw;
      const d = 1 - Math.abs(dot);
      if (d > WIDE_ARC) break;
      // Summed in pairs, so that no term waits for another.
      const d2 = d * d;
      const d4 = d2 * d2;
      const wa = u + d * u1 + d2 * (u2 + d * u3) + d4 * (u4 + d * u5 + d2 * u6);
      const towards = t + d * t1 + d2 * (t2 + d * t3) + d4 * (t4 + d * t5 + d2 * t6);
      const wb = dot < 0 ? -towards : towards;
      out[o] = wa * ax + wb * bx;
      out[o + 1] = wa * ay + wb * by;
      out[o + 2] = wa * az + wb * bz;
      out[o + 3] = wa * aw + wb * bw;
    }
    if (slot < count) slerpOne(out, over, 4 * targets[slot], t * mask[targets[slot]]);
  }
}

function slerpOne(out: Float64Array, over: Float64Array, o: number, t: number): void {
  if (t >= 1) {
    out[o] = over[o];
    out[o + 1] = over[o + 1];
    out[o + 2] = over[o + 2];
    out[o + 3] = over[o + 3];
  } else if (t > 0) slerp(out, o, out, o, over, o, t);
}
