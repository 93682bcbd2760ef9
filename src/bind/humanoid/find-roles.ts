import type { Clip } from '../../rig/clip';
import { DEGREE } from '../../rig/math';
import type { Rig } from '../../rig/rig';
import { oppositeRole, type Role, type Roles, roleEntries, SIDES } from '../../rig/roles';
import { createWorld, type World, worldPosition } from '../../rig/world';
import { trunkAxis, worldAt } from './body';
import { type BodyClues, type BodyFault, checkBody } from './check-body';
import { withEnds } from './ends';
import { mmdRoles } from './mmd-roles';
import { namedRoles } from './named-roles';
import { UP } from './orient';
import { shapeRoles } from './shape-roles';
import { linksBetween, nodesOf } from './tree';

export interface FoundRoles {
  roles: Roles;
  from: 'file' | 'names' | 'shape' | 'none';
  /** Whether the names have left and right the wrong way round, for some limbs or all. */
  isSwapped?: boolean;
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
 * neither its names nor its rest pose mean anything. A whole body is checked, and if it looks
 * wrong, the next best guess that passes is used.
 */
export function findRoles(rig: Rig, capture?: Clip, clues: BodyClues = { motion: [] }): FoundRoles {
  const [japanese, english] = [mmdRoles(rig), namedRoles(rig, clues.used)];
  const count = (roles: Roles): number => Object.keys(roles).length;
  const named = count(japanese) >= count(english) ? japanese : english;
  const none: FoundRoles = { roles: {}, from: 'none' };
  if (rig.kind !== 'skeleton') return count(named) > 0 ? { roles: named, from: 'names' } : none;
  const byShape = (): Roles => {
    const resting = shapeRoles(rig, createWorld(rig), clues.used);
    return isWholeBody(resting) || !capture
      ? resting
      : standingRoles(rig, worldAt(rig, capture, 0));
  };
  if (isWholeBody(named)) {
    if (isOnAllFours(rig, named)) return none;
    // MMD's own names are fixed, and its IK goes by them.
    if (rig.mmd) return { roles: named, from: 'names' };
    const roles = named === english ? withEnds(rig, named, byShape) : named;
    const guess: FoundRoles = { roles, from: 'names' };
    return (
      checkedRoles(rig, guess, clues) ?? alternativeRoles(rig, roles, byShape(), clues) ?? guess
    );
  }
  const shaped: FoundRoles = { roles: byShape(), from: 'shape' };
  if (isWholeBody(shaped.roles)) return checkedRoles(rig, shaped, clues) ?? shaped;
  // A partial body, such as a trunk with one arm, counts if most of its bones have a human's names.
  const isFragment =
    named.hips !== undefined && count(named) > 1 && 2 * count(named) > rig.bones.length;
  const isPartial = isFragment || hasAll(named, ARMS) || hasAll(named, LEGS);
  return isPartial && !isOnAllFours(rig, named) ? { roles: named, from: 'names' } : none;
}

const SWAPS = [/Leg|Foot|Toes/, /^(?!.*(Leg|Foot|Toes|Eye))/, /./];

/** `guess` if it passes every check, or else the same bones with sides swapped so that they do. */
function checkedRoles(rig: Rig, guess: FoundRoles, clues: BodyClues): FoundRoles | undefined {
  const check = (roles: Roles): BodyFault[] => checkBody({ ...rig, roles }, clues);
  const faults = check(guess.roles);
  if (faults.length === 0) return guess;
  // Knees alone do not outweigh names, because an animator may bend them any way.
  const isSure =
    guess.from === 'shape' ||
    faults.includes('sides') ||
    faults.includes('toes') ||
    (faults.includes('knees') && faults.includes('elbows'));
  const swapped = isSure ? SWAPS.map((parts) => swapSides(guess.roles, parts)) : [];
  const roles = swapped.find((each) => check(each).length === 0);
  return roles && { ...guess, roles, ...(guess.from === 'names' && { isSwapped: true }) };
}

/** The roles found by shape, if they put the limbs on other bones than names did, and pass. */
function alternativeRoles(
  rig: Rig,
  named: Roles,
  shaped: Roles,
  clues: BodyClues,
): FoundRoles | undefined {
  const joints: Role[] = [...ARMS, ...LEGS, 'leftHand', 'leftFoot', 'rightHand', 'rightFoot'];
  const differs = linksBetween(nodesOf(named, joints), nodesOf(shaped, joints)).length > 0;
  if (!isWholeBody(shaped) || !differs) return undefined;
  return checkedRoles(rig, { roles: shaped, from: 'shape' }, clues);
}

function swapSides(roles: Roles, parts: RegExp): Roles {
  return Object.fromEntries(
    roleEntries(roles).map(([role, node]) => [parts.test(role) ? oppositeRole(role) : role, node]),
  );
}

/** A galloping animal stretches out as straight as a person, but does not stand up. */
function standingRoles(rig: Rig, world: World): Roles {
  const roles = shapeRoles(rig, world);
  return trunkAxis({ ...rig, roles }, world).angleTo(UP) < 35 * DEGREE ? roles : {};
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
