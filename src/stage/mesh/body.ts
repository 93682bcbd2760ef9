import { type Bone, Matrix4, Mesh, type Object3D, Skeleton, SkinnedMesh, Sphere } from 'three';
import type { Warning } from '../../base/problem';
import type { Material, MeshSurface, Skin } from '../../formats/surface';
import type { Rig } from '../../rig/rig';
import { type Body, createAnchors } from '../body';
import { copyAnchors } from '../copy-anchors';
import { createMmdShading, type MmdShading } from '../mmd/material';
import { MorphedAttribute } from '../sparse-morphs';
import { type DecodedImage, loadPicture } from '../textures';
import { yieldToPage } from '../yield';
import { createGeometry, sliceGeometry } from './geometry';
import { plainPasses } from './plain-material';

const DEFAULT_MATERIAL: Material = { name: '', color: [0.8, 0.8, 0.8, 1], doubleSided: true };

export async function createMeshBody(rig: Rig, surface: MeshSurface): Promise<Body> {
  const warnings: Warning[] = [];
  const pictures = await loadPictures(surface, warnings);
  const mmdShadings = surface.materials.map(
    (material) => material.mmd && createMmdShading(material, material.mmd, pictures),
  );
  const morphed: MorphedAttribute[] = [];
  const anchors = createAnchors(rig.nodes.length + 1);
  const drawn: Mesh[] = [];

  for (const mesh of surface.meshes) {
    await yieldToPage();
    const { skin, uvs, indices, groups } = mesh;
    const whole = createGeometry(
      mesh,
      groups.some(({ material }) => mmdShadings[material]),
    );
    morphed.push(...Object.values(whole.attributes).filter((a) => a instanceof MorphedAttribute));
    const skeleton = skin && createSkeleton(skin, anchors);
    const anchor = anchors[skin || mesh.node < 0 ? rig.nodes.length : mesh.node];
    for (const { start, count, material } of groups) {
      const geometry = sliceGeometry(whole, start, count);
      // The order of drawing is the file's, so three.js need not measure each slice to sort it.
      geometry.boundingSphere = new Sphere();
      const coverage = uvs && { uvs, indices: indices.subarray(start, start + count) };
      const passes =
        mmdShadings[material]?.passes ??
        plainPasses(
          surface.materials[material] ?? DEFAULT_MATERIAL,
          pictures,
          coverage,
          mesh.colors !== undefined,
        );
      for (const pass of passes) {
        const object = new (skeleton ? SkinnedMesh : Mesh)(geometry, pass.material);
        if (skeleton && object instanceof SkinnedMesh) object.bind(skeleton, new Matrix4());
        object.name = mesh.name;
        object.castShadow = pass.castsShadow;
        anchor.add(object);
        drawn.push(object);
      }
    }
  }
  for (const [i, object] of drawn.entries()) object.renderOrder = i / drawn.length;

  const shadings = mmdShadings.filter((each) => each !== undefined);
  return bodyOf(anchors, morphed, shadings, warnings);
}

function bodyOf(
  anchors: Object3D[],
  morphed: MorphedAttribute[],
  shadings: MmdShading[],
  warnings: Warning[],
): Body {
  const parts = [...shadings, ...morphed];
  return {
    anchors,
    warnings,
    setMorphs(weights) {
      for (const part of parts) part.setMorphs(weights);
    },
    copy() {
      const copies = shadings.map((shading) => shading.copy?.() ?? shading);
      const replaced = shadings.flatMap(({ passes }, i) =>
        passes.map(({ material }, pass) => [material, copies[i].passes[pass].material] as const),
      );
      const own = copyAnchors(anchors, new Map(replaced));
      return bodyOf(own.anchors, own.morphed, copies, warnings);
    },
  };
}

/** Decodes the images that some material shows. MMD models list many that none does. */
async function loadPictures(
  { images, materials }: MeshSurface,
  warnings: Warning[],
): Promise<(DecodedImage | undefined)[]> {
  const used = new Set(
    materials.flatMap(({ map, normalMap, opacityMap, mmd }) => [
      map,
      normalMap,
      opacityMap,
      mmd?.sphere?.image,
      mmd?.toon && 'image' in mmd.toon ? mmd.toon.image : undefined,
    ]),
  );
  return Promise.all(
    images.map((image, index) => (used.has(index) ? loadPicture(image, warnings) : undefined)),
  );
}

function createSkeleton({ nodes, inverseBinds }: Skin, anchors: Bone[]): Skeleton {
  return new Skeleton(
    nodes.map((node) => anchors[node]),
    nodes.map((_, joint) => new Matrix4().fromArray(inverseBinds, 16 * joint)),
  );
}
