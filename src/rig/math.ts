/**
 * Arithmetic on flat arrays, for code that runs every frame and may not allocate.
 * An argument is an array and an offset into it, and the output may be one of the inputs.
 * Code that runs once per import or edit uses three.js's classes instead.
 */

export type Vec3 = [x: number, y: number, z: number];
export type Quat = [x: number, y: number, z: number, w: number];
export type Floats = Float64Array | Float32Array | number[];
type In = ArrayLike<number>;

/** In radians. */
export const DEGREE = Math.PI / 180;

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

export function lerp(a: number, b: number, t: number): number {
  return a + (b - a) * t;
}

export function smoothstep(t: number): number {
  return t * t * (3 - 2 * t);
}

/** The value that a `share` of `values` lie below. */
export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];
}

/** The same angle, in radians from -π to π. */
export function wrapAngle(radians: number): number {
  return radians - 2 * Math.PI * Math.round(radians / (2 * Math.PI));
}

/**
 * Writes the sine and the cosine of an angle, to within 1e-11. Up to a right angle, which covers half
 * of any rotation, it sums their series for a quarter of it and doubles twice. That is
 * quicker than two calls to `Math`.
 */
export function sinCos(out: Float64Array, radians: number): void {
  if (Math.abs(radians) > Math.PI / 2) {
    out[0] = Math.sin(radians);
    out[1] = Math.cos(radians);
    return;
  }
  const x = radians / 4;
  const xx = x * x;
  const sin = x * (1 - xx * (1 / 6 - xx * (1 / 120 - xx * (1 / 5040 - xx * (1 / 362880)))));
  const cos =
    1 - xx * (1 / 2 - xx * (1 / 24 - xx * (1 / 720 - xx * (1 / 40320 - xx * (1 / 3628800)))));
  const halfSin = 2 * sin * cos;
  const halfCos = 1 - 2 * sin * sin;
  out[0] = 2 * halfSin * halfCos;
  out[1] = 1 - 2 * halfSin * halfSin;
}

/** out = a · b, where b acts first. */
export function multiplyQuat(out: Floats, o: number, a: In, i: number, b: In, j: number): void {
  const ax = a[i];
  const ay = a[i + 1];
  const az = a[i + 2];
  const aw = a[i + 3];
  const bx = b[j];
  const by = b[j + 1];
  const bz = b[j + 2];
  const bw = b[j + 3];
  out[o] = aw * bx + ax * bw + ay * bz - az * by;
  out[o + 1] = aw * by - ax * bz + ay * bw + az * bx;
  out[o + 2] = aw * bz + ax * by - ay * bx + az * bw;
  out[o + 3] = aw * bw - ax * bx - ay * by - az * bz;
}

/** out = a⁻¹, for a unit quaternion. */
export function invertQuat(out: Floats, o: number, a: In, i: number): void {
  out[o] = -a[i];
  out[o + 1] = -a[i + 1];
  out[o + 2] = -a[i + 2];
  out[o + 3] = a[i + 3];
}

/** Scales a quaternion to unit length. One with no length becomes the identity. */
export function normalizeQuat(q: Floats, o: number): void {
  const x = q[o];
  const y = q[o + 1];
  const z = q[o + 2];
  const w = q[o + 3];
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  const hasLength = length > 0;
  q[o] = hasLength ? x / length : 0;
  q[o + 1] = hasLength ? y / length : 0;
  q[o + 2] = hasLength ? z / length : 0;
  q[o + 3] = hasLength ? w / length : 1;
}

/** out = the vector v, turned by the unit quaternion q. */
export function rotateVec3(out: Floats, o: number, q: In, i: number, v: In, j: number): void {
  const x = v[j];
  const y = v[j + 1];
  const z = v[j + 2];
  const tx = 2 * (q[i + 1] * z - q[i + 2] * y);
  const ty = 2 * (q[i + 2] * x - q[i] * z);
  const tz = 2 * (q[i] * y - q[i + 1] * x);
  out[o] = x + q[i + 3] * tx + q[i + 1] * tz - q[i + 2] * ty;
  out[o + 1] = y + q[i + 3] * ty + q[i + 2] * tx - q[i] * tz;
  out[o + 2] = z + q[i + 3] * tz + q[i] * ty - q[i + 1] * tx;
}

/**
 * Interpolates unit quaternions at an even pace along the shorter arc, for t from 0 to 1.
 *
 * It uses no trigonometry. With c the cosine of the arc and d = 1 - c, sin(tθ) / sin θ is the
 * series t · (1 + (1 - t²)d/3 · (1 + (4 - t²)d/10 · (1 + (9 - t²)d/21 · …))). The last term kept
 * is enlarged to stand in for the rest, which leaves under 0.005° of error at any angle.
 */
export function slerp(out: Floats, o: number, a: In, i: number, b: In, j: number, t: number): void {
  const ax = a[i];
  const ay = a[i + 1];
  const az = a[i + 2];
  const aw = a[i + 3];
  const bx = b[j];
  const by = b[j + 1];
  const bz = b[j + 2];
  const bw = b[j + 3];
  const dot = ax * bx + ay * by + az * bz + aw * bw;
  const d = 1 - Math.abs(dot);
  const wa = arcWeight(1 - t, d);
  const wb = dot < 0 ? -arcWeight(t, d) : arcWeight(t, d);
  const x = wa * ax + wb * bx;
  const y = wa * ay + wb * by;
  const z = wa * az + wb * bz;
  const w = wa * aw + wb * bw;
  // One Newton step towards unit length, which the result is already close to.
  const scale = 1.5 - 0.5 * (x * x + y * y + z * z + w * w);
  out[o] = x * scale;
  out[o + 1] = y * scale;
  out[o + 2] = z * scale;
  out[o + 3] = w * scale;
}

function arcWeight(t: number, d: number): number {
  const tt = t * t;
  const enlargement = 1 + (0.33 + 0.525 * d) * d;
  const rest = 1 + (9 - tt) * d * (1 / 21) * (1 + (16 - tt) * d * (1 / 36) * enlargement);
  return t * (1 + (1 - tt) * d * (1 / 3) * (1 + (4 - tt) * d * 0.1 * rest));
}

/** Flips each quaternion into its predecessor's hemisphere, so that they can be mixed by component. */
export function alignHemispheres(values: Float32Array): void {
  for (let o = 4; o < values.length; o += 4) {
    let dot = 0;
    for (let k = o; k < o + 4; k++) dot += values[k] * values[k - 4];
    if (dot < 0) for (let k = o; k < o + 4; k++) values[k] = -values[k];
  }
}
