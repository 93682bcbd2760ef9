import { childLists, type Rig } from '../../rig/rig';
import { oppositeRole, roleEntries } from '../../rig/roles';
import { createWorld, worldPosition } from '../../rig/world';

const SIDE_WORDS = /left|right|左|右|(?<![a-z])[lr](?![a-z])|(?<=[a-z])[lr]$|^[lr]/gi;
const OTHER: Record<string, string> = {
  left: 'right',
  right: 'left',
  l: 'r',
  r: 'l',
  左: '右',
  右: '左',
};

/**
 * For each node, its counterpart on the other side of the body, or itself. Roles pair first, then names
 * that differ only by a side, then children of a pair that mirror each other at rest.
 */
export function oppositeNodes(rig: Rig): number[] {
  const opposite = rig.nodes.map((_, node) => node);
  const pair = (a: number, b: number | undefined): void => {
    if (b === undefined || opposite[a] !== a || opposite[b] !== b) return;
    opposite[a] = b;
    opposite[b] = a;
  };

  for (const [role, node] of roleEntries(rig.roles)) pair(node, rig.roles[oppositeRole(role)]);

  const byName = new Map(rig.nodes.map(({ name }, node) => [name.toLowerCase(), node]));
  for (const [name, node] of byName) {
    for (const { 0: side, index } of name.matchAll(SIDE_WORDS)) {
      pair(node, byName.get(name.slice(0, index) + OTHER[side] + name.slice(index + side.length)));
    }
  }

  const rest = createWorld(rig);
  const children = childLists(rig.nodes);
  for (const node of rig.order) {
    const { parent } = rig.nodes[node];
    const wanted = worldPosition(rest, node);
    const tolerance = Math.abs(wanted.x) / 20;
    if (parent < 0 || tolerance < 1e-5) continue;
    wanted.x *= -1;
    const isOpposite = (other: number): boolean =>
      opposite[other] === other && worldPosition(rest, other).distanceTo(wanted) < tolerance;
    pair(node, children[opposite[parent]].find(isOpposite));
  }
  return opposite;
}
