import { BufferAttribute, BufferGeometry } from 'three';
import type { Mesh, MeshMorph } from '../../formats/surface';
import { addMmdAttributes } from '../mmd/attributes';
import { MorphedAttribute } from '../sparse-morphs';

/** All of a mesh's vertices and triangles. */
export function createGeometry(mesh: Mesh, isMmd: boolean): BufferGeometry {
  const { positions, normals, indices, skin, morphs } = mesh;
  const uvs = mesh.uvs ?? new Float32Array((positions.length / 3) * 2);
  const attribute = (
    base: Float32Array,
    size: number,
    name: MeshMorph['attribute'],
  ): BufferAttribute => {
    const targets = morphs.filter((morph) => morph.attribute === name);
    return targets.length > 0
      ? new MorphedAttribute(base, size, targets)
      : new BufferAttribute(base, size);
  };
  const geometry = new BufferGeometry()
    .setIndex(new BufferAttribute(indices, 1))
    .setAttribute('position', attribute(positions, 3, 'position'))
    .setAttribute('normal', new BufferAttribute(normals, 3))
    .setAttribute('uv', attribute(uvs, 2, 'uv'));
  if (mesh.colors) geometry.setAttribute('color', new BufferAttribute(mesh.colors, 3));
  if (skin) {
    geometry.setAttribute('skinIndex', new BufferAttribute(skin.joints, 4));
    geometry.setAttribute('skinWeight', new BufferAttribute(skin.weights, 4));
  }
  if (isMmd) addMmdAttributes(geometry, mesh);
  return geometry;
}

/** A run of a geometry's triangles, on the same buffers. */
export function sliceGeometry(whole: BufferGeometry, start: number, count: number): BufferGeometry {
  const slice = new BufferGeometry().setIndex(whole.index);
  Object.assign(slice.attributes, whole.attributes);
  slice.setDrawRange(start, count);
  return slice;
}
