import { Vector3 } from 'three';
import { lerp } from '../math';
import { HEEL } from './legs';

/** One leg on one frame of the grid, with no planting. */
export interface LooseLeg {
  hip: Vector3;
  /** By part. */
  points: Vector3[];
  /** Thigh plus shin. */
  length: number;
  /** How far the knee stands out from the line of the leg. Negative if it is locked past straight. */
  kneeOut: number;
}

const scratch = new Vector3();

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

/** How far the body has to come down to make up for any `overreach`. */
export function dropToReach(loose: LooseLeg, shift: Vector3): number {
  const reach = easyReach(loose.hip.distanceTo(loose.points[HEEL]), loose.length);
  return Math.max(0, dropUntil(loose, shift, reach));
}

/** How far the knee of a leg of `length` stands out, with its ankle `span` from its hip. */
export function kneeOut(length: number, span: number): number {
  return Math.sqrt(Math.max(0, length ** 2 - span ** 2)) / 2;
}

/** The span at which the knee stands `out` that far. */
export function spanFor(length: number, out: number): number {
  return Math.sqrt(Math.max(0, length ** 2 - 4 * Math.max(0, out) ** 2));
}

/** How far the body has to come down for the knee to stand `out` that far. */
export function dropToBend(loose: LooseLeg, shift: Vector3, out: number): number {
  return dropUntil(loose, shift, spanFor(loose.length, out));
}

/** How far a swinging foot goes down with the body: as far as leaves it some of its `room` over the floor. */
export function sag(drop: number, room: number): number {
  return room > 0 && drop > 0 ? (drop * room) / (drop + room) : 0;
}

function dropUntil({ hip, points }: LooseLeg, shift: Vector3, span: number): number {
  const { x, y, z } = scratch.copy(hip).sub(points[HEEL]).sub(shift);
  const across = Math.hypot(x, z);
  // Beyond any reach it goes on growing, so that the nearer of two such spots is still the better.
  return y + (across < span ? -Math.sqrt(span ** 2 - across ** 2) : across - span);
}
