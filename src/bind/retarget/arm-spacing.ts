import { Quaternion } from 'three';
import type { Track } from '../../rig/clip';
import { clamp, DEGREE, invertQuat, multiplyQuat } from '../../rig/math';
import type { Rig } from '../../rig/rig';
import { isWithinRole, ROLES, SIDES, type Side } from '../../rig/roles';
import { createWorld, parentEntry, worldRotation } from '../../rig/world';
import { FORWARD } from '../humanoid/orient';
import { presentParent } from '../humanoid/tree';
import type { HumanoidMotion } from './motion';

/** The degrees of arm spacing still to apply to a motion that has `included` degrees already. */
export function spacingLeft(wanted = 0, included = 0): number {
  return clamp(wanted - included, Math.min(wanted, 0), Math.max(wanted, 0));
}

function liftOf(side: Side, degrees: number): Quaternion {
  return new Quaternion().setFromAxisAngle(FORWARD, (side === 'left' ? 1 : -1) * degrees * DEGREE);
}

/** Lifts both arms sideways by `degrees`, about the chest's forward axis. Changes `motion`. */
export function spaceArms({ rotations, times }: HumanoidMotion, degrees: number): void {
  const chest = rotations[presentParent(rotations, 'neck') ?? 'hips'];
  const lift = new Float64Array(4);
  const undo = new Float64Array(4);
  for (const side of SIDES) {
    const outward = liftOf(side, degrees).toArray();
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

/** The same for tracks that are already on `rig`, about the forward axis of each collarbone. */
export function spaceArmTracks(tracks: Track[], rig: Rig, degrees: number): Track[] {
  const rest = createWorld(rig);
  return tracks.map((track) => {
    const side = SIDES.find((each) => rig.roles[`${each}UpperArm`] === track.target);
    if (!side || track.channel !== 'rotation') return track;
    const parent = worldRotation(rest, parentEntry(rig, track.target));
    const lift = Float64Array.from(
      parent.clone().invert().multiply(liftOf(side, degrees)).multiply(parent),
    );
    const values = track.values.slice();
    for (let o = 0; o < values.length; o += 4) multiplyQuat(values, o, lift, 0, values, o);
    return { ...track, values };
  });
}
