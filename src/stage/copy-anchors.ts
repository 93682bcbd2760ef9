import {
  type Bone,
  BufferGeometry,
  type Material,
  type Object3D,
  Skeleton,
  SkinnedMesh,
} from 'three';
import { MorphedAttribute } from './sparse-morphs';
import { meshesOf } from './tree';

/**
 * Copies a body's objects. The copies share its geometry and materials, except for the attributes
 * that morphs change, which are returned, and the materials that `replaced` has others for.
 */
export function copyAnchors(
  originals: readonly Object3D[],
  replaced: ReadonlyMap<Material, Material>,
): { anchors: Object3D[]; morphed: MorphedAttribute[] } {
  const anchors = originals.map((anchor) => anchor.clone());
  const anchorFor = new Map(originals.map((anchor, node) => [anchor, anchors[node] as Bone]));
  const morphed: MorphedAttribute[] = [];
  const attributeFor = once((attribute: MorphedAttribute) => {
    morphed.push(attribute.unmorphed());
    return morphed[morphed.length - 1];
  });
  const geometryFor = once((geometry: BufferGeometry) => {
    const { attributes, index, groups, drawRange, boundingSphere } = geometry;
    if (!Object.values(attributes).some((each) => each instanceof MorphedAttribute))
      return geometry;
    const own = Object.assign(new BufferGeometry(), { index, groups, drawRange, boundingSphere });
    for (const [name, each] of Object.entries(attributes))
      own.setAttribute(name, each instanceof MorphedAttribute ? attributeFor(each) : each);
    return own;
  });
  const skeletonFor = once(
    ({ bones, boneInverses }: Skeleton) =>
      new Skeleton(
        bones.map((bone) => anchorFor.get(bone) ?? bone),
        boneInverses,
      ),
  );
  const materialFor = (material: Material): Material => replaced.get(material) ?? material;
  for (const mesh of anchors.flatMap(meshesOf)) {
    const { geometry, material } = mesh;
    mesh.geometry = geometryFor(geometry);
    mesh.material = Array.isArray(material) ? material.map(materialFor) : materialFor(material);
    if (mesh instanceof SkinnedMesh) mesh.skeleton = skeletonFor(mesh.skeleton);
  }
  return { anchors, morphed };
}

/** What several meshes shared, their copies share too. */
function once<T>(copy: (original: T) => T): (original: T) => T {
  const copies = new Map<T, T>();
  return (original) => {
    const made = copies.get(original) ?? copy(original);
    copies.set(original, made);
    return made;
  };
}
