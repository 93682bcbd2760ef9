import { checkLimit } from '../../base/limits';
import type { Rig } from '../../rig/rig';

/** Limits the hierarchy's depth, for formats whose flat node lists no parser has checked for it. */
export function checkDepth({ nodes, order }: Rig): void {
  const depths = new Uint32Array(nodes.length);
  for (const node of order) {
    depths[node] = (depths[nodes[node].parent] ?? 0) + 1;
    checkLimit('nesting', depths[node]);
  }
}
