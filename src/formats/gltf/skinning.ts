import { addWeights, markSkinned, type Skinning } from '../../rig/skinning';
import { readAccessor } from './accessors';
import type { Gltf } from './schema';

/** Call it once Draco has been decoded. */
export function readSkinning(gltf: Gltf): Skinning {
  const { nodes, meshes, skins } = gltf.json;
  const skinning: Skinning = new Map();
  const done = new Set<string>();
  for (const [node, { mesh, skin }] of nodes.entries()) {
    if (mesh === undefined) continue;
    if (skin === undefined) {
      markSkinned(skinning, node);
      continue;
    }
    for (const { attributes } of meshes[mesh].primitives) {
      const { JOINTS_0: joints, WEIGHTS_0: weights } = attributes;
      // Primitives often share one list of vertices.
      const key = String([skin, joints, weights]);
      if (typeof joints !== 'number' || typeof weights !== 'number' || done.has(key)) continue;
      done.add(key);
      const { joints: bones } = skins[skin];
      addWeights(skinning, bones, readAccessor(gltf, joints), readAccessor(gltf, weights));
    }
  }
  return skinning;
}
