import { Quaternion } from 'three';
import { DEGREE } from '../../rig/math';
import type { Rig, RigNode } from '../../rig/rig';
import { SIDES } from '../../rig/roles';
import { createWorld, type World } from '../../rig/world';
import { boneVector, centre, hipAxis, legLength, pelvisNodes, trunkAxis } from './body';
import { UP } from './orient';
import { nodesOf } from './tree';

/**
 * `posed` is a frame of some motion, and `none` is no pose that a body can take, as where every
 * bone lies along one axis. The others stand straight and evenly, and differ in their arms.
 */
export type RestPose = 'tPose' | 'aPose' | 'armsDown' | 'posed' | 'none';

export function standsStraight(rest: RestPose): boolean {
  return rest !== 'posed' && rest !== 'none';
}

/** For a whole body that was saved in mid-motion: the first of `poses` to stand on the floor at its size. */
export function standingBindPose(rig: Rig, poses: readonly RigNode[][]): World | undefined {
  if (poses.length === 0) return undefined;
  const saved = createWorld(rig);
  if (standsStraight(classifyPose(rig, saved))) return undefined;
  const leg = legLength(rig, saved);
  return poses
    .filter((nodes) => keepsCollarbones(rig, nodes))
    .map((nodes) => createWorld({ ...rig, nodes }))
    .find((world) => {
      const ankleHeight = centre(world, pelvisNodes(rig)).y - leg;
      return (
        standsStraight(classifyPose(rig, world)) &&
        trunkAxis(rig, world).angleTo(UP) < 35 * DEGREE &&
        Math.abs(legLength(rig, world) - leg) < 0.05 * leg &&
        ankleHeight > -0.1 * leg &&
        ankleHeight < 0.4 * leg
      );
    });
}

/** A rig that lowers its arms by its collarbones would pass that on, if measured from where they were bound. */
function keepsCollarbones(rig: Rig, nodes: RigNode[]): boolean {
  return nodesOf(rig.roles, ['leftShoulder', 'rightShoulder']).every((node) => {
    const [saved, bound] = [rig.nodes, nodes].map((all) => new Quaternion(...all[node].rotation));
    return saved.angleTo(bound) < 45 * DEGREE;
  });
}

/** The kind of pose that a whole body has in `world`, whichever way up it is. */
export function classifyPose(rig: Rig, world: World): RestPose {
  const up = trunkAxis(rig, world).normalize();
  const [leftThigh, rightThigh] = SIDES.map((side) => boneVector(rig, world, `${side}UpperLeg`));
  const legs = leftThigh.clone().add(rightThigh);
  if (leftThigh.angleTo(rightThigh) > 150 * DEGREE || legs.angleTo(up) < 30 * DEGREE) return 'none';
  const across = hipAxis(rig, world).normalize();
  const isEven = (['UpperLeg', 'LowerLeg', 'UpperArm', 'LowerArm'] as const).every((part) => {
    const [left, right] = SIDES.map((side) => boneVector(rig, world, `${side}${part}`));
    return left.lengthSq() === 0 || left.reflect(across).angleTo(right) < 10 * DEGREE;
  });
  if (!isEven || legs.angleTo(up) < 135 * DEGREE) return 'posed';
  const droop = boneVector(rig, world, 'leftUpperArm').angleTo(up) - 90 * DEGREE;
  return droop < 20 * DEGREE ? 'tPose' : droop < 65 * DEGREE ? 'aPose' : 'armsDown';
}
