import { expect, it } from 'vitest';
import { GltfFile } from '../../testing/gltf-file';
import { poseAt, warningCodes } from '../../testing/read-scene';

function readPointer(pointer: string, type: 'SCALAR' | 'VEC3', values: number[]) {
  const file = new GltfFile();
  const target = { path: 'pointer', extensions: { KHR_animation_pointer: { pointer } } };
  const sampler = { input: file.accessor('SCALAR', [0, 1]), output: file.accessor(type, values) };
  return file.read({
    extensionsUsed: ['KHR_animation_pointer'],
    nodes: [
      { name: 'root', children: [1] },
      { name: 'face', mesh: 0 },
    ],
    meshes: [file.mesh('face', ['smile', 'blink'])],
    animations: [{ samplers: [sampler], channels: [{ sampler: 0, target }] }],
  });
}

it("plays a pointer to a node's translation", async () => {
  const asset = await readPointer('/nodes/1/translation', 'VEC3', [0, 0, 0, 2, 4, 6]);
  expect([...poseAt(asset, 0.5).positions]).toEqual([0, 0, 0, 1, 2, 3]);
  expect(asset.warnings).toEqual([]);
});

it.each([
  ['/nodes/1/weights', [0, 0, 1, 0.5], [0.5, 0.25]],
  ['/meshes/0/weights', [0, 0, 1, 0.5], [0.5, 0.25]],
  ['/nodes/1/weights/1', [0, 1], [0, 0.5]],
])('plays a pointer to %s', async (pointer, values, expected) => {
  expect([...poseAt(await readPointer(pointer, 'SCALAR', values), 0.5).morphs]).toEqual(expected);
});

it('reports a pointer to anything else, and leaves it out', async () => {
  const asset = await readPointer('/materials/0/alphaCutoff', 'SCALAR', [0, 1]);
  expect(warningCodes(asset)).toEqual(['channels-skipped', 'empty-clip']);
  expect(asset.warnings[0].message).toContain('/materials/0/alphaCutoff');
});
