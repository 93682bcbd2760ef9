import { describe, expect, it } from 'vitest';
import { expectToWithstand } from '../testing/damage';
import { glbOf, readGltfBytes } from '../testing/gltf-file';
import { SPECIMENS } from '../testing/specimens';
import { firstNonFinite, useFile } from '../testing/use-file';

const GLB = glbOf(await readGltfBytes(SPECIMENS['a.vrm']));

describe('a damaged file is refused with a reason, or plays with finite poses', () => {
  it.each(Object.entries({ ...SPECIMENS, 'a.glb': GLB }))(
    '%s',
    { timeout: 3_600_000 },
    (name, whole) =>
      expectToWithstand(whole, async (bytes) => {
        expect(firstNonFinite(await useFile(name, bytes))).toBeUndefined();
      }),
  );
});
