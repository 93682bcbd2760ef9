import { isWithin, type Rig } from '../../rig/rig';
import { isWithinRole, type Role, type Roles, roleEntries, SIDES } from '../../rig/roles';
import { createWorld, worldPosition } from '../../rig/world';
import { legLength } from './body';
import { isHelperName, readBoneNames } from './names';
import { presentParent } from './tree';

const ENDS: Role[] = [
  ...SIDES.flatMap((side): Role[] => [`${side}Hand`, `${side}Foot`, `${side}Toes`]),
  'head',
];

/** A volume lies within this many leg lengths of the joint that it is named for. */
const VOLUME_REACH = 0.15;

/**
 * Takes hands, feet and the head from the roles found by shape, where those agree on what they hang
 * from, and names found none or only a childless bone beside the one that carries fingers or toes.
 */
export function withEnds(rig: Rig, named: Roles, byShape: () => Roles): Roles {
  const parents = new Set(rig.nodes.map(({ parent }) => parent));
  const doubtful = ENDS.filter((role) => !parents.has(named[role] ?? Number.NaN));
  const shaped = doubtful.length > 0 ? byShape() : {};
  const world = createWorld(rig);
  const reach = VOLUME_REACH * legLength({ ...rig, roles: named }, world);
  const isBetterJoint = (node: number, leaf: number): boolean =>
    rig.nodes.some(({ parent }, child) => parent === node && !isWithin(rig, leaf, child)) &&
    !readBoneNames([rig.nodes[node].name])[0] &&
    worldPosition(world, node).distanceTo(worldPosition(world, leaf)) < reach;

  const roles = { ...named };
  for (const role of doubtful) {
    const [node, leaf, parent] = [shaped[role], roles[role], presentParent(roles, role)];
    if (node === undefined || !parent || roles[parent] !== shaped[parent]) continue;
    if (leaf !== undefined && (role === 'head' || !isBetterJoint(node, leaf))) continue;
    const beyond = within(roles, role);
    const fingers = role.endsWith('Hand') ? within(shaped, role) : [];
    // A bone that the fingers fan out from is the hand, even if it is called a palm.
    const isJoint = fingers.length > 0 || !isHelperName(rig.nodes[node].name);
    const isFree = !Object.values(roles).includes(node);
    if (!isJoint || !isFree || !beyond.every(([, other]) => isWithin(rig, other, node))) continue;
    roles[role] = node;
    // Fingers that were found with no hand were measured from the elbow.
    if (beyond.length > 0 && fingers.length === 0) continue;
    for (const [other] of beyond) delete roles[other];
    for (const [other, held] of within(shaped, role)) {
      if (!isHelperName(rig.nodes[held].name)) roles[other] = held;
    }
  }
  return roles;
}

/** The roles that hang from `top`, with their nodes. */
function within(roles: Roles, top: Role): [Role, number][] {
  return roleEntries(roles).filter(([role]) => role !== top && isWithinRole(role, top));
}
