import { checkLimit } from '../../base/limits';
import type { Rig } from '../../rig/rig';

/** For formats that list their nodes flat, where no parser has counted the nesting. */
export function checkDepth({ nodes, order }: Rig): void {
  const depths = new Uint32Array(nodes.length);
  for (const node of order) {
    depths[node] = (depths[nodes[node].parent] ?? 0) + 1;
    checkLimit('nesting', depths[node]);
  }
}
