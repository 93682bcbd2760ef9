import { type Floats, invertQuat, multiplyQuat, rotateVec3 } from '../rig/math';

/**
 * Rigid transforms in flat arrays, in the manner of `rig/math`: a rotation, then a position.
 * The output may be one of the inputs, and nothing allocates.
 */
export const RIGID = 7;

const turned = new Float64Array(3);
const inverse = new Float64Array(RIGID);

/** out = a · b, where b acts first. */
export function compose(out: Floats, o: number, a: Floats, i: number, b: Floats, j: number): void {
  rotateVec3(turned, 0, a, i, b, j + 4);
  for (let k = 0; k < 3; k++) out[o + 4 + k] = a[i + 4 + k] + turned[k];
  multiplyQuat(out, o, a, i, b, j);
}

export function invert(out: Floats, o: number, a: Floats, i: number): void {
  invertQuat(out, o, a, i);
  rotateVec3(turned, 0, out, o, a, i + 4);
  for (let k = 0; k < 3; k++) out[o + 4 + k] = -turned[k];
}

/** out = where something that went from a to b is after as long again. */
export function extend(out: Floats, o: number, a: Floats, i: number, b: Floats, j: number): void {
  invertQuat(inverse, 0, a, i);
  multiplyQuat(inverse, 0, b, j, inverse, 0);
  multiplyQuat(out, o, inverse, 0, b, j);
  for (let k = 4; k < RIGID; k++) out[o + k] = 2 * b[j + k] - a[i + k];
}

/** out = what takes a to b, so that out · a = b. */
export function between(out: Floats, o: number, a: Floats, i: number, b: Floats, j: number): void {
  invert(inverse, 0, a, i);
  compose(out, o, b, j, inverse, 0);
}
