import { Quaternion } from 'three';
import { DEGREE } from '../humanoid/body';
import { FORWARD } from '../humanoid/orient';
import { roleLineage } from '../humanoid/tree';
import { invertQuat, multiplyQuat } from '../math';
import { isWithinRole, ROLES, SIDES } from '../roles';
import type { HumanoidMotion } from './motion';

/** Lifts both arms sideways by `degrees`, about the chest's forward axis. Changes `motion`. */
export function spaceArms({ rotations, times }: HumanoidMotion, degrees: number): void {
  const chest = roleLineage('upperChest').flatMap((role) =>
    rotations[role] ? [rotations[role]] : [],
  )[0];
  const lift = new Float64Array(4);
  const undo = new Float64Array(4);
  for (const side of SIDES) {
    const radians = (side === 'left' ? degrees : -degrees) * DEGREE;
    const outward = new Quaternion().setFromAxisAngle(FORWARD, radians).toArray();
    const arm = ROLES.filter((role) => isWithinRole(role, `${side}UpperArm`)).map(
      (r) => rotations[r],
    );
    for (let o = 0; o < 4 * times.length; o += 4) {
      lift.set(outward);
      if (chest) {
        invertQuat(undo, 0, chest, o);
        multiplyQuat(lift, 0, chest, o, lift, 0);
        multiplyQuat(lift, 0, lift, 0, undo, 0);
      }
      for (const turns of arm) if (turns) multiplyQuat(turns, o, lift, 0, turns, o);
    }
  }
}
