import { Object3D } from 'three';
import type { Warning } from '../../base/problem';
import type { GltfSurface } from '../../formats/surface';
import type { Rig } from '../../rig/rig';
import type { Body } from '../body';
import type { MorphedAttribute } from '../sparse-morphs';
import { meshesOf } from '../tree';
import { yieldToPage } from '../yield';
import { createLoader, parseGlb } from './load';
import { makeMorphsSparse } from './morphs';

export async function createGltfBody(rig: Rig, { glb }: GltfSurface): Promise<Body> {
  const warnings: Warning[] = [];
  const loader = createLoader(warnings);
  const vrm = rig.vrm && (await import('./vrm'));
  await vrm?.registerVrmMaterials(loader, rig);
  const { gltf, nodes } = await parseGlb(loader, glb);
  const setMaterials = vrm?.bindExpressionMaterials(gltf, rig);

  // A node outside the scene is not drawn, but may still be a joint.
  const shown = new Set<Object3D>();
  gltf.scene.traverseVisible((object) => shown.add(object));
  for (const node of nodes) node.removeFromParent().visible = shown.has(node);

  const morphed: MorphedAttribute[] = [];
  for (const [node, anchor] of nodes.entries()) {
    const meshes = meshesOf(anchor);
    if (meshes.length === 0) continue;
    for (const mesh of meshes) mesh.castShadow = true;
    const morphs = morphsByTarget(rig, node);
    if (morphs.size > 0) await yieldToPage();
    morphed.push(...makeMorphsSparse(meshes, morphs));
  }
  return {
    anchors: [...nodes, new Object3D()],
    warnings,
    setMorphs: morphSetter(morphed, setMaterials),
  };
}

/** Made apart from the parser, so that the closure does not keep its dense targets alive. */
function morphSetter(
  morphed: MorphedAttribute[],
  setMaterials?: Body['setMorphs'],
): Body['setMorphs'] {
  return (weights) => {
    for (const attribute of morphed) attribute.setMorphs(weights);
    setMaterials?.(weights);
  };
}

function morphsByTarget(rig: Rig, node: number): Map<number, number> {
  return new Map(
    rig.morphs.flatMap(({ target }, morph) =>
      target?.node === node ? [[target.index, morph]] : [],
    ),
  );
}
