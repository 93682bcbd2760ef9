import type { Vector3 } from 'three';
import { lerp } from '../math';
import { HEEL } from './legs';

/** One leg on one frame of the grid, with no planting. */
export interface LooseLeg {
  hip: Vector3;
  /** By part. */
  points: Vector3[];
  /** Thigh plus shin. */
  length: number;
}

/** A planted leg may use up this share of what its knee had to give. More would snap it straight. */
const SLACK = 0.35;
/** Up to this share of its length, a leg is bent enough for that not to matter. */
const WELL_BENT = 0.96;

/** How far a leg of `length` may reach, whose ankle is `loose` from its hip before planting. */
export function easyReach(loose: number, length: number): number {
  return Math.max(lerp(loose, length, SLACK), WELL_BENT * length);
}

/** How much too far the ankle is from the hip once it has been moved by `shift`. Negative if it is not. */
export function overreach({ hip, points, length }: LooseLeg, shift: Vector3): number {
  const ankle = points[HEEL];
  return ankle.clone().add(shift).distanceTo(hip) - easyReach(hip.distanceTo(ankle), length);
}

/** How far the body has to come down to make up for that. */
export function dropToReach({ hip, points, length }: LooseLeg, shift: Vector3): number {
  const reach = easyReach(hip.distanceTo(points[HEEL]), length);
  const { x, y, z } = hip.clone().sub(points[HEEL]).sub(shift);
  return Math.max(0, y - Math.sqrt(Math.max(0, reach ** 2 - x ** 2 - z ** 2)));
}
