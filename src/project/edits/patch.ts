import { EPSILON_SECONDS } from '../../base/time';

/** Whether two times, either of which may be Infinity, count as equal. */
export function isSame(a: number, b: number): boolean {
  return a === b || Math.abs(a - b) <= EPSILON_SECONDS;
}

/** Rounds off floating-point noise, far below the microsecond within which times count as equal. */
export function tidy(value: number): number {
  return Math.round(value * 1e10) / 1e10 + 0;
}

/**
 * Writes `changes` into an immer draft, and removes the keys that they set to undefined.
 * Equal values are left alone, so an edit that changes nothing returns the project it was given.
 */
export function patch<T extends object>(draft: T, changes: Partial<T>): void {
  for (const key of Object.keys(changes) as (keyof T)[]) {
    const value = changes[key];
    if (value === undefined) delete draft[key];
    else if (JSON.stringify(value) !== JSON.stringify(draft[key])) draft[key] = value;
  }
}
