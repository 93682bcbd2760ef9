import type { Ray } from 'three';
import type { BodyPart } from '../../rig/body-shape';
import { isWithinRole, ROLES, type Role, SIDES } from '../../rig/roles';
import { sideOfRole } from '../humanoid/body';
import type { Hull } from './hull';

/** A part of the body where it is in the T-pose. */
export interface PosedPart extends Pick<BodyPart, 'role' | 'isSkirt' | 'isHeadwear'> {
  hull: Hull;
  /** On a hand: the middle of its palm's skin, and the way that it faces. */
  palm?: Ray;
}

const ARMS = new Set(
  ROLES.filter((role) => SIDES.some((side) => isWithinRole(role, `${side}UpperArm`))),
);
const TRUNK = new Set(ROLES.filter((role) => !sideOfRole(role) || role.endsWith('Shoulder')));

/** From the shoulder joint to the fingertips. */
export function isArm(role: Role): boolean {
  return ARMS.has(role);
}

/** From the hips to the head, with the collarbones. */
export function isTrunk(role: Role): boolean {
  return TRUNK.has(role);
}
