import { expect, test } from 'vitest';
import { GltfFile } from '../../../testing/gltf-file';
import { modelFromGlb } from './from-glb';

test('a material whose texture does not exist is damage', async () => {
  const file = new GltfFile();
  const attributes = { POSITION: file.accessor('VEC3', [0, 0, 0, 1, 0, 0, 0, 1, 0]) };
  const { rig, surface } = await file.read({
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes, material: 0 }] }],
    materials: [{ normalTexture: { index: 3 } }],
  });
  await expect(modelFromGlb(surface.glb, rig, [])).rejects.toMatchObject({ code: 'damaged' });
});
