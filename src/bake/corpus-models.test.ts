import { describe, expect, it } from 'vitest';
import { hasCorpus } from '../testing/corpus';
import { corpusLibrary, projectOf } from '../testing/library';
import { MODELS } from '../testing/matrix';
import { validationErrors } from '../testing/three-gltf';
import { bake } from './bake';

const jsonOf = (glb: Uint8Array) => {
  const length = new DataView(glb.buffer, glb.byteOffset).getUint32(12, true);
  return JSON.parse(new TextDecoder().decode(glb.subarray(20, 20 + length)));
};

describe.skipIf(!hasCorpus)('every corpus humanoid', () => {
  it.each(MODELS)('%s goes out as a valid GLB with its textures', async (model) => {
    const project = projectOf(model, [{ strips: [{ file: 'motions/vmd/run_H01_f0-24.vmd' }] }]);
    const { files } = await bake(corpusLibrary(), project, { format: 'glb', name: 'run' });
    expect(await validationErrors(files[0].bytes)).toEqual([]);

    const { surface } = (await corpusLibrary().load(model)).asset;
    const textured = (json) =>
      (json.materials ?? []).filter((m) => m.pbrMetallicRoughness?.baseColorTexture);
    const expected =
      'glb' in surface
        ? textured(jsonOf(surface.glb))
        : surface.materials.filter(({ map }) => surface.images[map]?.bytes);
    const namesOf = (materials) => new Set(materials.map(({ name }) => name));
    expect(namesOf(textured(jsonOf(files[0].bytes)))).toEqual(namesOf(expected));
  });
});
