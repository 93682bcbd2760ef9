import { type Matrix4, Quaternion } from 'three';
import type { LimbGoal } from '../../solve/reach/reacher';

/** A pin at one end of a closed loop: its goal, and where closing has left its limb's end. */
export interface PinAtSeam {
  goal: LimbGoal;
  now: Matrix4;
}

const SAME_METRES = 1e-4;
const SAME_RADIANS = 1e-3;

/**
 * Whether a loop stays closed if a pin is held right up to its seam. It does if the pin moves its
 * limb alike at both ends. Where the body keeps its travel, it also does if the limb ends where it
 * began, though the hips may have drifted.
 */
export function keepsSeam(
  first: PinAtSeam | undefined,
  last: PinAtSeam | undefined,
  keepsTravel: boolean,
): boolean {
  if (!first || !last) return first === last;
  if (first.goal.weight !== last.goal.weight) return false;
  return isSame(fromLimb(first), fromLimb(last)) || (keepsTravel && isSame(first.goal, last.goal));
}

/** The goal as the limb's end sees it. */
function fromLimb({ goal, now }: PinAtSeam): LimbGoal {
  const toOwn = now.clone().invert();
  return {
    ...goal,
    position: goal.position.clone().applyMatrix4(toOwn),
    rotation:
      goal.rotation && new Quaternion().setFromRotationMatrix(toOwn).multiply(goal.rotation),
  };
}

function isSame(a: LimbGoal, b: LimbGoal): boolean {
  const radians = a.rotation && b.rotation ? a.rotation.angleTo(b.rotation) : 0;
  return a.position.distanceTo(b.position) < SAME_METRES && radians < SAME_RADIANS;
}
