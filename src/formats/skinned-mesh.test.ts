import { expect, it } from 'vitest';
import { skinVertices } from '../rig/skinned-mesh';
import { createWorld } from '../rig/world';
import { GltfFile } from '../testing/gltf-file';
import { readSkinnedMesh } from './skinned-mesh';

/** The corners of each triangle, in world space. */
async function trianglesOf(file: GltfFile, json: object): Promise<number[][][]> {
  const { surface = expect.unreachable(), rig } = await file.read(json);
  const mesh = await readSkinnedMesh(surface, rig);
  const points = skinVertices(mesh, createWorld(rig), mesh.indices);
  return Array.from({ length: points.length / 9 }, (_, i) =>
    [0, 3, 6].map((o) => [...points.subarray(9 * i + o, 9 * i + o + 3)]),
  );
}

it('reads a quantised strip on a reflected node, still facing +Z', async () => {
  const file = new GltfFile();
  const square = Int16Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0).map((value) => 32767 * value);
  const POSITION = file.accessor('VEC3', square, { normalized: true });
  const triangles = await trianglesOf(file, {
    nodes: [{ mesh: 0, scale: [-2, 2, 2], translation: [5, 0, 0] }],
    meshes: [{ primitives: [{ attributes: { POSITION }, mode: 5 }] }],
  });
  expect(triangles.map((corners) => corners.join(' '))).toEqual([
    '5,0,0 5,2,0 3,0,0',
    '3,0,0 5,2,0 3,2,0',
  ]);
});

it('shares out weights that do not add up, and drops triangles with a damaged corner', async () => {
  const file = new GltfFile();
  const attributes = {
    POSITION: file.accessor('VEC3', [0, 0, 0, 1, 0, 0, 0, 1, 0, 9, 9, 9]),
    JOINTS_0: file.accessor('VEC4', Uint8Array.of(0, 1, 0, 0, 0, 0, 0, 0, 1, 7, 0, 0, 7, 0, 0, 0)),
    WEIGHTS_0: file.accessor('VEC4', [2, 2, 0, 0, 1, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0]),
  };
  const indices = file.accessor('SCALAR', Uint16Array.of(0, 1, 2, 0, 1, 3, 0, 1, 99));
  const triangles = await trianglesOf(file, {
    nodes: [{}, { translation: [0, 0, 4] }, { mesh: 0, skin: 0 }],
    meshes: [{ primitives: [{ attributes, indices }] }],
    skins: [{ joints: [0, 1] }],
  });
  expect(triangles.map((corners) => corners.join(' '))).toEqual(['0,0,2 1,0,0 0,1,4']);
});
