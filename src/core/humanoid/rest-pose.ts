import { DEGREE } from '../math';
import type { Rig } from '../rig';
import { SIDES } from '../roles';
import type { World } from '../world';
import { boneVector, leftward, trunkward } from './body';

/**
 * `posed` is a frame of some motion, and `none` is no pose that a body can take, as where every
 * bone lies along one axis. The others stand straight and evenly, and differ in their arms.
 */
export type RestPose = 'tPose' | 'aPose' | 'armsDown' | 'posed' | 'none';

export function standsStraight(rest: RestPose): boolean {
  return rest !== 'posed' && rest !== 'none';
}

/** The kind of pose that a whole body has in `world`, whichever way up it is. */
export function classifyPose(rig: Rig, world: World): RestPose {
  const up = trunkward(rig, world).normalize();
  const [leftThigh, rightThigh] = SIDES.map((side) => boneVector(rig, world, `${side}UpperLeg`));
  const legs = leftThigh.clone().add(rightThigh);
  if (leftThigh.angleTo(rightThigh) > 150 * DEGREE || legs.angleTo(up) < 30 * DEGREE) return 'none';
  const across = leftward(rig, world).normalize();
  const isEven = (['UpperLeg', 'LowerLeg', 'UpperArm', 'LowerArm'] as const).every((part) => {
    const [left, right] = SIDES.map((side) => boneVector(rig, world, `${side}${part}`));
    return left.lengthSq() === 0 || left.reflect(across).angleTo(right) < 10 * DEGREE;
  });
  if (!isEven || legs.angleTo(up) < 135 * DEGREE) return 'posed';
  const droop = boneVector(rig, world, 'leftUpperArm').angleTo(up) - 90 * DEGREE;
  return droop < 20 * DEGREE ? 'tPose' : droop < 65 * DEGREE ? 'aPose' : 'armsDown';
}
