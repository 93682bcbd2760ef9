import { Matrix3, type Matrix4, Vector3 } from 'three';
import type { FbxMesh } from '../../formats/fbx/write/scene';
import { type World, worldMatrix } from '../../rig/world';
import type { SourceMesh } from './meshes';

/**
 * A mesh as it is drawn in `world`, with no skin or shapes, and then transformed by `matrix`.
 * `mesh` is `source` in its own space.
 */
export function freezeMesh(
  mesh: FbxMesh,
  source: SourceMesh,
  world: World,
  matrix: Matrix4,
): FbxMesh {
  const shaped = mesh.positions.slice();
  for (const { restWeight, vertices, offsets } of mesh.shapes) {
    for (const [i, offset] of offsets.entries())
      shaped[3 * vertices[Math.floor(i / 3)] + (i % 3)] += restWeight * offset;
  }
  const all = [...new Array(shaped.length / 3).keys()];
  const holder = source.node < 0 ? world.rotations.length / 4 - 1 : source.node;
  const influences =
    source.joints.length > 0
      ? source.joints.map((joint) => ({
          ...joint,
          move: worldMatrix(world, joint.node).multiply(joint.inverseBind).premultiply(matrix),
        }))
      : [
          {
            vertices: all,
            weights: all.map(() => 1),
            move: worldMatrix(world, holder).premultiply(matrix),
          },
        ];

  const positions = new Float64Array(shaped.length);
  const normals = mesh.normals && new Float64Array(shaped.length);
  const [moved, sum] = [new Vector3(), new Vector3()];
  const add = (out: Float64Array, o: number, weight: number): unknown =>
    sum.fromArray(out, o).addScaledVector(moved, weight).toArray(out, o);
  for (const { vertices, weights, move } of influences) {
    const turn = new Matrix3().getNormalMatrix(move);
    for (const [i, vertex] of vertices.entries()) {
      moved.fromArray(shaped, 3 * vertex).applyMatrix4(move);
      add(positions, 3 * vertex, weights[i]);
      if (!normals || !mesh.normals) continue;
      moved.fromArray(mesh.normals, 3 * vertex).applyNormalMatrix(turn);
      add(normals, 3 * vertex, weights[i]);
    }
  }
  const frozen = { ...mesh, positions, normals, shapes: [] };
  if (influences[0].move.determinant() >= 0) return frozen;
  return { ...frozen, triangles: mesh.triangles.toReversed(), slots: mesh.slots.toReversed() };
}
