import { InputError } from '../../base/problem';
import { text } from '../../base/text';

/** Refuses numbers that overflow float32, in which they are played and drawn. */
export function checkFinite(values: ArrayLike<number>, name: string): void {
  for (let i = 0; i < values.length; i++) {
    if (!Number.isFinite(Math.fround(values[i]))) {
      throw new InputError('bad-number', text`"${name}" holds a number that is out of range.`);
    }
  }
}

/** `every(Number.isFinite)` boxes each value, and is ten times as slow. */
export function areFinite(values: Float32Array | Float64Array): boolean {
  for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) return false;
  return true;
}
