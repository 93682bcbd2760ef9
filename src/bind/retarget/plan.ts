import { slerp } from '../../rig/math';
import { ancestors, isWithin, type Rig } from '../../rig/rig';
import { isWithinRole, type Role, roleEntries } from '../../rig/roles';
import { sideOfRole } from '../humanoid/body';
import {
  commonAncestor,
  lineage,
  linksBetween,
  nodesOf,
  presentParent,
  roleLineage,
} from '../humanoid/tree';
import type { HumanoidMotion } from './motion';

/** A node of the target that turns as one role of the normalised humanoid does. */
export interface DrivenNode {
  role: Role;
  node: number;
  /** Its turn away from the T-pose, as in `HumanoidMotion`. */
  turns: Float32Array;
  /** Whether it gets a track. One that does not is still posed, as the parent of those that do. */
  isKeyed: boolean;
}

/** Roles that many skeletons leave out from between two others. */
const BETWEEN = /^(spine|chest|upperChest|neck|.*Shoulder)$/;

/**
 * The node that takes the hips' travel and rotation: the hips, unless the spine or the legs do not
 * hang from them. On an MMD model it is センター, since the legs cancel what 腰 does.
 */
export function findCarrier(rig: Rig): number | undefined {
  const { hips } = rig.roles;
  if (hips === undefined) return undefined;
  const parts = nodesOf(rig.roles, ['hips', 'spine', 'leftUpperLeg', 'rightUpperLeg']);
  const fork = commonAncestor(rig, parts) ?? hips;
  const isCentre = (node: number): boolean => rig.nodes[node].name.normalize('NFKC') === 'センター';
  return fork === hips ? hips : (lineage(rig, fork).find(isCentre) ?? fork);
}

/** Which nodes of `rig` follow `motion`, parents first. */
export function findDrivenNodes(motion: HumanoidMotion, rig: Rig): DrivenNode[] {
  const byNode = new Map<number, DrivenNode>();
  const add = (role: Role, node: number): void => {
    const turns = turnsFor(motion, rig, role);
    if (turns) byNode.set(node, { role, node, turns, isKeyed: false });
  };
  const carrier = findCarrier(rig);
  if (carrier !== undefined) add('hips', carrier);
  for (const [role, node] of roleEntries(rig.roles)) add(role, node);

  const driven = rig.order.flatMap((node) => byNode.get(node) ?? []);
  const keyed = keyedWithGaps(motion, rig);
  for (const each of driven) {
    const above = ancestors(rig, each.node).flatMap((node) => byNode.get(node) ?? [])[0];
    const links = linksBetween(roleLineage(each.role), roleLineage(above?.role));
    if (each.role === topOfTrunk(rig)) links.push(...rolesLackedAbove(each.role));
    each.isKeyed = [each.role, ...links].some((role) => keyed.has(role));
  }
  // A trunk bone with no track stays at rest, and the limbs make up for any difference.
  return driven.filter(({ role, isKeyed }) => isKeyed || !BETWEEN.test(role));
}

const TRUNK: Role[] = ['spine', 'chest', 'upperChest'];
const COLUMN: Role[] = [...TRUNK, 'neck', 'head'];

function topOfTrunk({ roles }: Rig): Role | undefined {
  return TRUNK.findLast((role) => roles[role] !== undefined);
}

function rolesLackedAbove(top: Role): Role[] {
  return TRUNK.slice(TRUNK.indexOf(top) + 1);
}

function turnsFor(motion: HumanoidMotion, rig: Rig, role: Role): Float32Array | undefined {
  const { rotations } = motion;
  const source = rotations[role] || !BETWEEN.test(role) ? role : presentParent(rotations, role);
  const own = source && rotations[source];
  if (!own || role !== topOfTrunk(rig)) return own;
  // The top of a shorter spine does the work of several bones, or the shoulders would leave it behind.
  const highest = rolesLackedAbove(role).findLast((above) => motion.keyed.has(above));
  const top = highest && rotations[highest];
  if (!top) return own;
  const halfway = new Float32Array(own.length);
  for (let o = 0; o < own.length; o += 4) slerp(halfway, o, own, o, top, o, 0.5);
  return halfway;
}

/** A bone that the source lacks between two that it keys is held straight, as the source's body is. */
function keyedWithGaps({ keyed, rotations }: HumanoidMotion, rig: Rig): Set<Role> {
  const gaps = roleEntries(rig.roles)
    .map(([role]) => role)
    .filter((role) => {
      const parent = presentParent(rotations, role);
      if (rotations[role] || !BETWEEN.test(role) || !parent || !keyed.has(parent)) return false;
      return [...keyed].some(
        (k) => isWithinRole(k, role) && presentParent(rotations, k) === parent,
      );
    });
  return new Set([...keyed, ...gaps]);
}

/** A role's node that does not hang from the role above it, and the node that it has to keep up with. */
export interface DetachedJoint {
  node: number;
  anchor: number;
}

/** Whether a limb is parented too high on the trunk, as Biped's collarbones are to the neck. */
function hangsFromBranch(rig: Rig, role: Role, node: number): boolean {
  const parent = presentParent(rig.roles, role);
  if (!sideOfRole(role) || !parent || sideOfRole(parent)) return false;
  const higher = COLUMN.filter((other) => other !== parent && isWithinRole(other, parent));
  return nodesOf(rig.roles, higher).some((other) => isWithin(rig, node, other));
}

/** Parents first. */
export function findDetachedJoints(rig: Rig): DetachedJoint[] {
  const carrier = findCarrier(rig);
  return roleEntries(rig.roles).flatMap(([role, node]) => {
    const parent = presentParent(rig.roles, role);
    const anchor = parent === 'hips' ? carrier : parent && rig.roles[parent];
    if (anchor === undefined || isWithin(rig, anchor, node)) return [];
    if (isWithin(rig, node, anchor))
      return hangsFromBranch(rig, role, node) ? [{ node, anchor }] : [];
    // A thumb beside its hand or a shoulder on a lower rib is carried well enough.
    const isLimb = /(Leg|Foot|Arm|Hand)$/.test(role) && !role.endsWith('UpperArm');
    const isNear = isWithin(rig, node, rig.roles.spine ?? -1) && !isLimb;
    return isNear ? [] : [{ node, anchor }];
  });
}
