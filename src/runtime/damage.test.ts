import { describe, expect, it } from 'vitest';
import { CAST_PROJECT } from '../testing/cast-project';
import { expectToWithstand, SEED } from '../testing/damage';
import { glbOf, readGltfBytes } from '../testing/gltf-file';
import { pathsIn, withValueAt } from '../testing/json-paths';
import { SPECIMENS, utf8 } from '../testing/specimens';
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

/** Each number gets one of these. Four seeds in a row try them all. */
const EXTREMES = [1e308, 1e9, 5e-324, -1e9];

it('refuses an extreme number of format 2 by its key, or plays it', {
  timeout: 600_000,
}, async () => {
  const numbers = pathsIn(CAST_PROJECT).filter(([, value]) => typeof value === 'number');
  for (const [i, [path]] of numbers.slice(1).entries()) {
    const extreme = EXTREMES[(i + SEED) % EXTREMES.length];
    const bytes = utf8(JSON.stringify(withValueAt(CAST_PROJECT, path, extreme)));
    const label = `${path.join('.')} = ${extreme}`;
    await useFile('cast.kasane.json', bytes).then(
      (frames) => expect(firstNonFinite(frames), label).toBeUndefined(),
      (error) => {
        expect([error.name, error.cause], label).toEqual(['InputError', undefined]);
        const keys = path.filter((step) => Number.isNaN(Number(step))).slice(-2);
        expect(error.message, label).toMatch(new RegExp([...keys, '2 hours'].join('|')));
      },
    );
  }
});
