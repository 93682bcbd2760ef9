import type { Ray } from 'three';
import type { BodyPart } from '../../rig/body-shape';
import { isWithinRole, type Role, SIDES } from '../../rig/roles';
import { sideOfRole } from '../humanoid/body';
import type { Hull } from './hull';

/** A part of the body where it is in the T-pose. */
export interface PosedPart extends Pick<BodyPart, 'role' | 'isSkirt' | 'isHeadwear'> {
  hull: Hull;
  /** On a hand: the middle of its palm's skin, and the way that it faces. */
  palm?: Ray;
}

/** From the shoulder joint to the fingertips. */
export function isArm(role: Role): boolean {
  return SIDES.some((side) => isWithinRole(role, `${side}UpperArm`));
}

/** From the hips to the head, with the collarbones. */
export function isTrunk(role: Role): boolean {
  return !sideOfRole(role) || role.endsWith('Shoulder');
}
