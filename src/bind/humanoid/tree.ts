import { ancestors, isWithin, type Rig } from '../../rig/rig';
import { parentRole, ROLES, type Role, type Roles } from '../../rig/roles';

/** `node` and the nodes above it, nearest first. */
export function lineage(rig: Rig, node: number): number[] {
  return [node, ...ancestors(rig, node)];
}

/** The hips and the nodes above them, nearest first. Empty on a rig with no hips. */
export function hipsLineage(rig: Rig): number[] {
  return rig.roles.hips === undefined ? [] : lineage(rig, rig.roles.hips);
}

/** The lowest node that all of `nodes` are within. */
export function commonAncestor(rig: Rig, nodes: readonly number[]): number | undefined {
  if (nodes.length === 0) return undefined;
  return lineage(rig, nodes[0]).find((top) => nodes.every((node) => isWithin(rig, node, top)));
}

/** What is in one lineage and not the other: every link that moves one end relative to the other. */
export function linksBetween<T>(a: readonly T[], b: readonly T[]): T[] {
  return [...a.filter((link) => !b.includes(link)), ...b.filter((link) => !a.includes(link))];
}

const LINEAGES = new Map<Role | undefined, readonly Role[]>();
for (const role of ROLES) LINEAGES.set(role, [role, ...roleLineage(parentRole(role))]);

/** `role` and the roles above it on a complete humanoid, nearest first. */
export function roleLineage(role: Role | undefined): readonly Role[] {
  return LINEAGES.get(role) ?? [];
}

/** The nearest role above `role` that `present` has an entry for. */
export function presentParent(
  present: Partial<Record<Role, unknown>>,
  role: Role,
): Role | undefined {
  return roleLineage(parentRole(role)).find((above) => present[above] !== undefined);
}

/** The nodes of those of `wanted` that are present. */
export function nodesOf(roles: Roles, wanted: readonly Role[]): number[] {
  return wanted.map((role) => roles[role]).filter((node) => node !== undefined);
}

/** Gives each role its node, where there is one. */
export function assign(roles: Roles, wanted: readonly Role[], nodes: (number | undefined)[]): void {
  for (const [i, role] of wanted.entries()) if (nodes[i] !== undefined) roles[role] = nodes[i];
}

/** Shares a spine of any length, lowest bone first, among the three roles for it. */
export function assignSpine(roles: Roles, spine: readonly number[]): void {
  const last = spine.length - 1;
  const chosen = last > 2 ? [spine[0], spine[Math.floor(last / 2)], spine[last]] : [...spine];
  assign(roles, ['spine', 'chest', 'upperChest'], chosen);
}
