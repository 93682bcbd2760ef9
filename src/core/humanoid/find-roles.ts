import type { Clip } from '../clip';
import { DEGREE } from '../math';
import type { Rig } from '../rig';
import { type Role, type Roles, SIDES } from '../roles';
import { createWorld, type World, worldPosition } from '../world';
import { trunkward, worldAt } from './body';
import { mmdRoles } from './mmd-roles';
import { namedRoles } from './named-roles';
import { UP } from './orient';
import { shapeRoles } from './shape-roles';

export interface FoundRoles {
  roles: Roles;
  from: 'names' | 'shape' | 'none';
}

const ARMS = SIDES.flatMap((side): Role[] => [`${side}UpperArm`, `${side}LowerArm`]);
const LEGS = SIDES.flatMap((side): Role[] => [`${side}UpperLeg`, `${side}LowerLeg`]);

const hasAll = (roles: Roles, wanted: Role[]): boolean =>
  wanted.every((role) => roles[role] !== undefined);

/** Whether the roles make a whole body: hips, two arms and two legs. */
export function isWholeBody(roles: Roles): boolean {
  return hasAll(roles, ['hips', ...ARMS, ...LEGS]);
}

/**
 * Works out the roles of a rig whose file states none. A `capture` of it shows its shape where
 * neither its names nor its rest pose mean anything.
 */
export function findRoles(rig: Rig, capture?: Clip): FoundRoles {
  const [japanese, english] = [mmdRoles(rig), namedRoles(rig)];
  const count = (roles: Roles): number => Object.keys(roles).length;
  const named = count(japanese) >= count(english) ? japanese : english;
  const none: FoundRoles = { roles: {}, from: 'none' };
  if (rig.kind !== 'skeleton') return count(named) > 0 ? { roles: named, from: 'names' } : none;
  if (isWholeBody(named)) return isOnAllFours(rig, named) ? none : { roles: named, from: 'names' };
  let shaped = shapeRoles(rig, createWorld(rig));
  if (!isWholeBody(shaped) && capture) shaped = standingRoles(rig, worldAt(rig, capture, 0));
  if (isWholeBody(shaped)) return { roles: shaped, from: 'shape' };
  // A fragment, such as a trunk with one arm, counts if most of its bones have a human's names.
  const isFragment =
    named.hips !== undefined && count(named) > 1 && 2 * count(named) > rig.bones.length;
  const isPart = isFragment || hasAll(named, ARMS) || hasAll(named, LEGS);
  return isPart && !isOnAllFours(rig, named) ? { roles: named, from: 'names' } : none;
}

/** A galloping animal stretches out as straight as a person, but does not stand up. */
function standingRoles(rig: Rig, world: World): Roles {
  const roles = shapeRoles(rig, world);
  return trunkward({ ...rig, roles }, world).angleTo(UP) < 35 * DEGREE ? roles : {};
}

/** Animals are often rigged with human names. Their forelegs stand level, well ahead of the hips. */
function isOnAllFours(rig: Rig, roles: Roles): boolean {
  const { hips, leftUpperArm, rightUpperArm, leftHand, leftFoot } = roles;
  if (hips === undefined || leftUpperArm === undefined || rightUpperArm === undefined) return false;
  if (leftHand === undefined || leftFoot === undefined) return false;
  const world = createWorld(rig);
  const between = (from: number, to: number) =>
    worldPosition(world, to).sub(worldPosition(world, from));
  const trunk = between(hips, leftUpperArm).lerp(between(hips, rightUpperArm), 0.5);
  const [arm, leg] = [between(leftUpperArm, leftHand), between(hips, leftFoot)];
  const isLevel = Math.abs(trunk.y) < 0.45 * trunk.length();
  return isLevel && arm.y < -0.8 * arm.length() && leg.y < -0.7 * leg.length();
}
