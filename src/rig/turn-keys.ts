/**
 * Arithmetic on all the keys of a rotation at once, which is several times quicker than posing a
 * skeleton key by key. An argument holds a quaternion for each key, or a single one for them all.
 */

/** out = a · b at each key. `out` may be one of the inputs. */
export function multiplyKeys(out: Float32Array, a: Float32Array, b: Float32Array): Float32Array {
  return product(out, a, 1, b);
}

/** out = a⁻¹ · b at each key: how `b` is turned from `a`. */
export function relativeKeys(out: Float32Array, a: Float32Array, b: Float32Array): Float32Array {
  return product(out, a, -1, b);
}

function product(out: Float32Array, a: Float32Array, sense: number, b: Float32Array): Float32Array {
  // Negating w alone gives the inverse with the other sign, which is the same rotation.
  const aStep = a.length > 4 ? 4 : 0;
  const bStep = b.length > 4 ? 4 : 0;
  for (let o = 0, i = 0, j = 0; o < out.length; o += 4, i += aStep, j += bStep) {
    const ax = a[i];
    const ay = a[i + 1];
    const az = a[i + 2];
    const aw = sense * a[i + 3];
    const bx = b[j];
    const by = b[j + 1];
    const bz = b[j + 2];
    const bw = b[j + 3];
    out[o] = aw * bx + ax * bw + ay * bz - az * by;
    out[o + 1] = aw * by - ax * bz + ay * bw + az * bx;
    out[o + 2] = aw * bz + ax * by - ay * bx + az * bw;
    out[o + 3] = aw * bw - ax * bx - ay * by - az * bz;
  }
  return out;
}

/** Makes each key of unit length, with the sign nearer to the one before, so that curves have no jumps. */
export function settleKeys(keys: Float32Array): void {
  let x = 0;
  let y = 0;
  let z = 0;
  let w = 1;
  let sign = 1;
  for (let o = 0; o < keys.length; o += 4) {
    if (x * keys[o] + y * keys[o + 1] + z * keys[o + 2] + w * keys[o + 3] < 0) sign = -sign;
    x = keys[o];
    y = keys[o + 1];
    z = keys[o + 2];
    w = keys[o + 3];
    const scale = sign / Math.sqrt(x * x + y * y + z * z + w * w);
    keys[o] = x * scale;
    keys[o + 1] = y * scale;
    keys[o + 2] = z * scale;
    keys[o + 3] = w * scale;
  }
}
