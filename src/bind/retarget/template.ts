import { Quaternion, Vector3 } from 'three';
import { DEGREE, type Quat, type Vec3 } from '../../rig/math';
import { createNode, createRig, type Rig } from '../../rig/rig';
import { FINGERS, parentRole, ROLES, type Role } from '../../rig/roles';
import { sideOfRole } from '../humanoid/body';
import { tPoseDirection } from '../humanoid/t-pose';

/** Which way a T-posed skeleton's bones have their own axes. */
export type BoneAxes = 'normalised' | 'mixamo';

/** Offsets from the role above on an ordinary body whose hips are 1 high, for its left side. */
const OFFSETS: Record<string, Vec3> = {
  hips: [0, 1, 0],
  spine: [0, 0.1, 0],
  chest: [0, 0.12, 0],
  upperChest: [0, 0.13, 0],
  neck: [0, 0.15, 0],
  head: [0, 0.1, 0],
  jaw: [0, 0, 0.03],
  Eye: [0.03, 0.08, 0.08],
  UpperLeg: [0.09, -0.06, 0],
  LowerLeg: [0, -0.42, 0],
  Foot: [0, -0.42, 0],
  Toes: [0, -0.08, 0.13],
  Shoulder: [0.06, 0.09, 0],
  UpperArm: [0.13, 0, 0],
  LowerArm: [0.27, 0, 0],
  Hand: [0.27, 0, 0],
  ...Object.fromEntries(
    FINGERS.flatMap(([first, ...others], f): [string, Vec3][] => [
      [first, f === 0 ? [0.03, 0, 0.03] : [0.1, 0, 0.04 - 0.02 * f]],
      ...others.map((joint): [string, Vec3] => [joint, [0.03, 0, f === 0 ? 0.03 : 0]]),
    ]),
  ),
};

function offsetOf(role: Role): Vector3 {
  const side = sideOfRole(role);
  const [x, y, z] = OFFSETS[role.slice(side?.length)];
  return new Vector3(side === 'right' ? -x : x, y, z);
}

const about = (x: number, y: number, z: number, degrees: number): Quaternion =>
  new Quaternion().setFromAxisAngle(new Vector3(x, y, z), degrees * DEGREE);

/** Mixamo's bones run along their own Y, with Z forwards on the legs and downwards on the arms. */
function mixamoRotation(role: Role): Quaternion {
  const sign = sideOfRole(role) === 'left' ? 1 : -1;
  const leg = about(0, 0, 1, 180);
  const arm = new Quaternion(0.5, 0.5 * sign, -0.5 * sign, 0.5);
  if (role.endsWith('Leg')) return leg;
  if (role.endsWith('Foot')) return leg.multiply(about(1, 0, 0, 55));
  if (role.endsWith('Toes')) return leg.multiply(about(1, 0, 0, 90));
  if (role.includes('Thumb')) return arm.premultiply(about(0, 1, 0, -45 * sign));
  return role.endsWith('Shoulder') || tPoseDirection(role) ? arm : new Quaternion();
}

/**
 * A complete T-posed humanoid with its hips `hipsHeight` high, for motion that came without a
 * skeleton. Node `i` plays `ROLES[i]` and is named for it.
 */
export function templateRig(axes: BoneAxes, hipsHeight: number, facing: Quat = [0, 0, 0, 1]): Rig {
  const unturn = new Quaternion(...facing).invert();
  const turnOf = (role: Role | undefined): Quaternion =>
    role && axes === 'mixamo' ? mixamoRotation(role) : new Quaternion();
  const nodes = ROLES.map((role) => {
    const parent = parentRole(role);
    const toParent = turnOf(parent).invert();
    const offset = offsetOf(role).multiplyScalar(hipsHeight).applyQuaternion(unturn);
    return createNode(role, parent ? ROLES.indexOf(parent) : -1, {
      position: offset.applyQuaternion(toParent).toArray(),
      rotation: toParent.multiply(turnOf(role)).toArray(),
    });
  });
  return createRig(nodes, {
    roles: Object.fromEntries(ROLES.map((role, node) => [role, node])),
    space: { metresPerUnit: 1 / hipsHeight, rotation: facing },
  });
}
