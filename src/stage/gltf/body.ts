import { Object3D } from 'three';
import type { Warning } from '../../base/problem';
import type { GltfSurface } from '../../formats/surface';
import type { Rig } from '../../rig/rig';
import type { Body } from '../body';
import { copyAnchors } from '../copy-anchors';
import type { MorphedAttribute } from '../sparse-morphs';
import { meshesOf } from '../tree';
import { yieldToPage } from '../yield';
import { createLoader, parseGlb } from './load';
import { makeMorphsSparse } from './morphs';
import type { ExpressionMaterials } from './vrm';

export async function createGltfBody(rig: Rig, { glb }: GltfSurface): Promise<Body> {
  const warnings: Warning[] = [];
  const loader = createLoader(warnings);
  const vrm = rig.vrm && (await import('./vrm'));
  await vrm?.registerVrmMaterials(loader, rig);
  const { gltf, nodes } = await parseGlb(loader, glb);
  const materials = vrm?.expressionMaterials(gltf, rig);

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
  return bodyOf([...nodes, new Object3D()], morphed, materials, warnings);
}

/** Made apart from the parser, so that the closures do not keep its dense targets alive. */
function bodyOf(
  anchors: Object3D[],
  morphed: MorphedAttribute[],
  materials: ExpressionMaterials | undefined,
  warnings: Warning[],
): Body {
  return {
    anchors,
    warnings,
    setMorphs(weights) {
      for (const attribute of morphed) attribute.setMorphs(weights);
      materials?.setMorphs(weights);
    },
    copy() {
      const clones = new Map(materials?.changed.map((material) => [material, material.clone()]));
      const own = copyAnchors(anchors, clones);
      return bodyOf(own.anchors, own.morphed, materials?.on(clones), warnings);
    },
  };
}

function morphsByTarget(rig: Rig, node: number): Map<number, number> {
  return new Map(
    rig.morphs.flatMap(({ target }, morph) =>
      target?.node === node ? [[target.index, morph]] : [],
    ),
  );
}
