import type { Rig } from '../../rig/rig';
import { roleEntries } from '../../rig/roles';

/** A bone with no name goes by its role, or else by its number. */
export function boneLabel(rig: Rig, node: number): string {
  const role = roleEntries(rig.roles).find(([, held]) => held === node)?.[0];
  return rig.nodes[node].name.trim() || role || `#${rig.bones.indexOf(node) + 1}`;
}
