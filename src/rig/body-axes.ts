import { Euler, MathUtils, Quaternion } from 'three';
import type { Quat, Vec3 } from './math';
import type { Rig } from './rig';
import { roleEntries } from './roles';
import { createWorld, worldRotation } from './world';

/**
 * Every rig rolls its bones differently. So that props and pose strips carry over between models,
 * they are given in body axes: the character's own X, Y and Z while it stands in a T-pose, carried
 * along by the bone from there.
 */

/** For each node, what takes its own axes to body axes: its world rotation in a T-pose. */
export function bodyAxes(rig: Rig): (node: number) => Quaternion {
  const rest = createWorld(rig);
  const roles = new Map(roleEntries(rig.roles).map(([role, node]) => [node, role]));
  return (node) => {
    // A bone with no role, such as a sleeve, is straightened along with the limb that it is on.
    for (let limb = node; limb >= 0; limb = rig.nodes[limb].parent) {
      const role = roles.get(limb);
      const straight = role && rig.stance?.rotations[role];
      if (!straight) continue;
      return new Quaternion(...straight)
        .multiply(worldRotation(rest, limb).invert())
        .multiply(worldRotation(rest, node));
    }
    return worldRotation(rest, node);
  };
}

/** A rotation as a project gives it: degrees in three.js's Euler order XYZ, or a quaternion. */
export type Turn = Vec3 | Quat;

export function quaternionOf(turn: Turn): Quaternion {
  if (turn.length === 4) return new Quaternion(...turn).normalize();
  const [x, y, z] = turn.map(MathUtils.degToRad);
  return new Quaternion().setFromEuler(new Euler(x, y, z));
}

/** Rounded to a hundredth of a degree. */
export function degreesOf(rotation: Quaternion): Vec3 {
  const { x, y, z } = new Euler().setFromQuaternion(rotation);
  const round = (radians: number): number =>
    Math.round(100 * MathUtils.radToDeg(radians)) / 100 + 0;
  return [round(x), round(y), round(z)];
}
