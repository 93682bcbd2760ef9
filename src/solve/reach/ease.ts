import { Quaternion, Vector3 } from 'three';
import { clamp } from '../../rig/math';

/** Curves that bring a joint to its limit gradually, so that its speed never jumps. */

/** `value` up to `from`. Beyond that it slows down, and never passes `limit`. */
export function easeTo(value: number, from: number, limit: number): number {
  if (value <= from) return value;
  const room = limit - from;
  return room > 0 ? limit - room * Math.exp((from - value) / room) : limit;
}

/** A joint that helps a limb gives all that is asked of it, up to this share of its range. */
const FREE_SHARE = 0.6;

/** As much of `wanted` as a joint with this range gives. */
export function withinRange(wanted: number, range: number): number {
  return easeTo(wanted, FREE_SHARE * range, range);
}

/**
 * The turn about `pivot` that brings `point` within `span` of `goal`, or as near to that as
 * `rangeRadians` allows. The range shrinks to nothing as the three come into line, where turning
 * gains nothing and its axis would spin.
 */
export function turnTowards(
  pivot: Vector3,
  point: Vector3,
  goal: Vector3,
  span: number,
  rangeRadians: number,
): Quaternion {
  const [lever, toGoal] = [point.clone().sub(pivot), goal.clone().sub(pivot)];
  const axis = new Vector3().crossVectors(lever, toGoal);
  if (axis.lengthSq() === 0) return new Quaternion();
  const apart = lever.angleTo(toGoal);
  const wanted = Math.max(0, apart - angleOpposite(span, lever.length(), toGoal.length()));
  const radians = withinRange(wanted, rangeRadians * Math.sin(apart));
  return new Quaternion().setFromAxisAngle(axis.normalize(), radians);
}

/** The angle that faces `side` in a triangle whose other sides are `a` and `b`: 0 or π if none does. */
export function angleOpposite(side: number, a: number, b: number): number {
  return Math.acos(clamp((a * a + b * b - side * side) / (2 * a * b || 1), -1, 1));
}
