import { addWeights, markSkinned, type Skinning } from '../rig/skinning';
import type { MeshSurface } from './surface';

export function skinningOf({ meshes }: MeshSurface): Skinning {
  const skinning: Skinning = new Map();
  for (const { node, skin } of meshes) {
    if (skin) addWeights(skinning, skin.nodes, skin.joints, skin.weights);
    else if (node >= 0) markSkinned(skinning, node);
  }
  return skinning;
}
