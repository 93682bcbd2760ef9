import { describe, expect, test } from 'vitest';
import { GltfFile } from '../../../testing/gltf-file';
import { modelFromGlb } from './from-glb';
import { writeGltf } from './write';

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

describe('a colour that is not a list of numbers', () => {
  async function write(material: object): Promise<Uint8Array> {
    const file = new GltfFile();
    const attributes = { POSITION: file.accessor('VEC3', [0, 0, 0, 1, 0, 0, 0, 1, 0]) };
    const asset = await file.read({
      nodes: [{ mesh: 0 }],
      meshes: [{ primitives: [{ attributes, material: 0 }] }],
      materials: [material],
      extensionsUsed: ['KHR_materials_specular'],
    });
    return (await writeGltf(asset, [], { binary: false, animationOnly: false })).bytes;
  }

  test.each([7, 'red', null, {}, ['a']])('is exported as the default: %j', async (bad) => {
    const bytes = await write({
      pbrMetallicRoughness: { baseColorFactor: bad, metallicFactor: 0.5 },
      emissiveFactor: bad,
    });
    const { materials } = JSON.parse(new TextDecoder().decode(bytes));
    expect(materials).toEqual([{ pbrMetallicRoughness: { metallicFactor: 0.5 } }]);
  });

  test('is damage in an extension', async () => {
    const extensions = { KHR_materials_specular: { specularColorFactor: null } };
    await expect(write({ extensions })).rejects.toMatchObject({ code: 'damaged' });
  });
});
