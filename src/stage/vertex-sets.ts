import { type BufferGeometry, type Matrix4, type Mesh, type Object3D, SkinnedMesh } from 'three';
import { meshesOf } from './tree';

/** Vertices that one or more meshes draw, and the nodes that move them. */
export interface VertexSet {
  /** They share their positions and skin weights. */
  geometries: BufferGeometry[];
  /** The entry of a `World` that the meshes hang from. */
  node: number;
  skin?: { nodes: number[]; inverseBinds: Matrix4[] };
}

export function listVertexSets(anchors: Object3D[]): VertexSet[] {
  const nodeOf = new Map(anchors.map((anchor, node) => [anchor, node]));
  const skinOf = (mesh: Mesh): VertexSet['skin'] => {
    if (!(mesh instanceof SkinnedMesh)) return undefined;
    const { bones, boneInverses } = mesh.skeleton;
    return { nodes: bones.map((bone) => nodeOf.get(bone) ?? 0), inverseBinds: boneInverses };
  };
  return anchors.flatMap((anchor, node) => {
    const sets = new Map<unknown, VertexSet>();
    for (const mesh of anchor.visible ? meshesOf(anchor) : []) {
      const { position } = mesh.geometry.attributes;
      if (!position) continue;
      const set = sets.get(position) ?? { geometries: [], node, skin: skinOf(mesh) };
      set.geometries.push(mesh.geometry);
      sets.set(position, set);
    }
    return [...sets.values()];
  });
}
