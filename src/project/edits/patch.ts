import type { Vector3 } from 'three';
import { EPSILON_SECONDS } from '../../base/time';
import type { Vec3 } from '../../rig/math';

/** Whether two times, either of which may be Infinity, count as equal. */
export function isSame(a: number, b: number): boolean {
  return a === b || Math.abs(a - b) <= EPSILON_SECONDS;
}

/** Rounds off floating-point noise, far below the microsecond within which times count as equal. */
export function tidy(value: number): number {
  return Math.round(value * 1e10) / 1e10 + 0;
}

/** A dragged position, as a project keeps it. */
export function toMillimetres(metres: Vector3): Vec3 {
  const round = (value: number): number => Math.round(1000 * value) / 1000 + 0;
  return [round(metres.x), round(metres.y), round(metres.z)];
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
