import type { Vector3 } from 'three';
import { clamp, lerp, smoothstep } from '../../rig/math';
import type { LimbPoints } from './bend';
import { easeTo } from './ease';

/**
 * How far a limb stretches. An elbow or a knee moves ever faster as it locks, so a limb only nears
 * its full length, and the body makes up the difference. The constants are in limb lengths.
 */

/** Where the body starts to help, and where it does for a limb that is straight already. */
const EASY = 0.94;
const EASY_IF_STRAIGHT = 0.985;
/** The most that a limb stretches while the body can help, and once it cannot. */
const HELPED = 0.992;
const LONGEST = 0.996;
/** A goal this near to where the limb ends anyway leaves it about as straight as it is. */
const NEARBY = 0.15;

export function lengthOf({ start, middle, end }: LimbPoints): number {
  return start.distanceTo(middle) + middle.distanceTo(end);
}

/** In metres: how far a limb goes towards `goal` with no help, and how far it goes with help. */
export function spansOf(limb: LimbPoints, goal: Vector3): { easy: number; helped: number } {
  const easy = keeping(limb, goal, EASY, EASY_IF_STRAIGHT);
  return { easy, helped: easeTo(limb.start.distanceTo(goal), easy, HELPED * lengthOf(limb)) };
}

/** How much of the `metres` to `goal` a limb covers, once the body has done all that it can. */
export function stretchTo(metres: number, limb: LimbPoints, goal: Vector3): number {
  return easeTo(metres, keeping(limb, goal, HELPED, 1), keeping(limb, goal, LONGEST, 1));
}

/** 0 for a goal that the limb is at, rising to 1 for one that is no longer nearby. */
export function farness(limb: LimbPoints, goal: Vector3): number {
  return smoothstep(Math.min(1, limb.end.distanceTo(goal) / (NEARBY * lengthOf(limb) || 1)));
}

/** The `usual` span in metres, or for a goal that is nearby, the limb's own up to `most`. */
function keeping(limb: LimbPoints, goal: Vector3, usual: number, most: number): number {
  const length = lengthOf(limb) || 1;
  const own = clamp(limb.start.distanceTo(limb.end) / length, usual, most);
  return length * lerp(own, usual, farness(limb, goal));
}
