import { SharedToonTextures } from 'babylon-mmd/esm/Loader/sharedToonTextures';
import { expect, it } from 'vitest';
import { decodeImage } from '../../formats/image';
import type { MaterialMorph, MmdMaterial } from '../../formats/surface';
import { createMorphedMaterial } from './material-morphs';
import { sharedToon } from './toon';

it.each([1, 2, 3, 4, 5, 6, 7, 8, 9, 10])(
  'generates toon %i like the one in babylon-mmd',
  (number) => {
    const theirs = decodeImage(
      Buffer.from(SharedToonTextures.Data[number].split(',')[1], 'base64'),
    );
    const errors = [...sharedToon(number).data].map((value, at) =>
      Math.abs(value - theirs.data[4 * theirs.width * (at >> 2) + (at & 3)]),
    );
    // The gold ramp has a narrow highlight, which straight lines only approach.
    expect(Math.max(...errors)).toBeLessThanOrEqual(number === 6 ? 20 : 4);
  },
);

function uniformMorph(
  morph: number,
  operation: MaterialMorph['operation'],
  v: number,
): MaterialMorph {
  return {
    morph,
    operation,
    color: [v, v, v, v],
    specular: [v, v, v],
    shininess: v,
    ambient: [v, v, v],
    edgeColor: [v, v, v, v],
    edgeSize: v,
    mapTint: [v, v, v, v],
    sphereTint: [v, v, v, v],
    toonTint: [v, v, v, v],
  };
}

it('multiplies a material before adding to it, whatever the order of its morphs', () => {
  const mmd: MmdMaterial = {
    ambient: [0, 0, 0],
    specular: [0, 0, 0],
    shininess: 8,
    castsShadow: true,
    morphs: [uniformMorph(0, 'add', 0.25), uniformMorph(1, 'multiply', 0)],
  };
  const { values, setMorphs } = createMorphedMaterial(
    { name: '', color: [1, 0.5, 0, 1], doubleSided: false },
    mmd,
  );
  setMorphs(Float64Array.of(1, 0.5));
  expect([...values.color, ...values.shininess]).toEqual([0.75, 0.5, 0.25, 0.75, 4.25]);
  expect([...values.mapTint]).toEqual([0.5, 0.5, 0.5, 0.5, 0.25, 0.25, 0.25, 0.25]);
  setMorphs(Float64Array.of(0, 0));
  expect([...values.color]).toEqual([1, 0.5, 0, 1]);
});
