import { ancestors, isWithin } from '../../rig/rig';
import type { Roles, Side } from '../../rig/roles';
import { worldPosition } from '../../rig/world';
import type { NamedRig } from './fingers';
import { nodesOf } from './tree';

/** Whatever it is called, the collarbone is the bone that carries one arm and not the other. */
export function assignCollarbone(
  roles: Roles,
  skeleton: Omit<NamedRig, 'names'>,
  side: Side,
): void {
  const { rig, world, bones } = skeleton;
  const other = roles[side === 'left' ? 'rightUpperArm' : 'leftUpperArm'];
  const arm = roles[`${side}UpperArm`];
  const elbow = roles[`${side}LowerArm`];
  const hand = roles[`${side}Hand`];
  if (arm === undefined || elbow === undefined || other === undefined) return;
  if (nodesOf(roles, [`${side}Shoulder`]).some((named) => isWithin(rig, arm, named))) return;
  const apart = (a: number, b: number): number =>
    worldPosition(world, a).distanceTo(worldPosition(world, b));
  const length = apart(arm, elbow);
  // A helper that sits on the shoulder joint is no collarbone, and nor is a group at the origin.
  const collarbone = ancestors(rig, arm)
    .filter((node) => bones.has(node) && !isWithin(rig, other, node))
    .findLast((node) => apart(node, arm) > 0.02 * length && apart(node, arm) < 1.5 * length);
  if (collarbone !== undefined) roles[`${side}Shoulder`] = collarbone;
  if (hand === undefined || `${side}Shoulder` in roles) return;

  // The bone taken for the arm is the collarbone, if one after it is nearer the forearm's length.
  const mismatch = (node: number): number =>
    Math.abs(Math.log(apart(node, elbow) / apart(elbow, hand)));
  const better = ancestors(rig, elbow)
    .filter((node) => bones.has(node) && isWithin(rig, node, arm))
    .find((node) => mismatch(node) < 0.25 && mismatch(node) < mismatch(arm) - 0.2);
  if (better === undefined) return;
  roles[`${side}Shoulder`] = arm;
  roles[`${side}UpperArm`] = better;
}
