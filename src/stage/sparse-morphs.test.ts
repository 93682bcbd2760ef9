import fc from 'fast-check';
import { expect, it } from 'vitest';
import { MorphedAttribute, toSparse } from './sparse-morphs';

const BASE = Float32Array.of(0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8);
const TARGETS = [
  toSparse(0, Float32Array.of(1, 0, 0, 1, 0, 0, 0, 0), 2),
  toSparse(1, Float32Array.of(0, 0, 2, 2, 0, 4, 0, 0), 2),
];

function morphed(...history: number[][]): MorphedAttribute {
  const attribute = new MorphedAttribute(BASE, 2, TARGETS);
  for (const weights of history) attribute.setMorphs(Float64Array.from(weights));
  return attribute;
}

it('keeps only the vertices that move, and sums overlapping targets', () => {
  expect(TARGETS.map(({ vertices }) => [...vertices])).toEqual([
    [0, 1],
    [1, 2],
  ]);
  const expected = [1.1, 0.2, 1.3, 2.4, 0.5, 2.6, 0.7, 0.8].map((value) => expect.closeTo(value));
  expect([...morphed([1, 0.5]).array]).toEqual(expected);
});

it('gives the same bits whatever came before', () => {
  const weights = fc.array(fc.constantFrom(0, 0.1, 0.37, 1, -0.6), { minLength: 2, maxLength: 2 });
  fc.assert(
    fc.property(fc.array(weights), weights, (history, last) => {
      expect(morphed(...history, last).array).toEqual(morphed(last).array);
    }),
  );
});

it('uploads only what changed, as one range', () => {
  const attribute = morphed([1, 0], [1, 1]);
  expect(attribute.updateRanges).toEqual([{ start: 0, count: 6 }]);
  attribute.clearUpdateRanges();
  attribute.setMorphs(Float64Array.of(1, 1));
  expect(attribute.updateRanges).toEqual([]);
  attribute.setMorphs(Float64Array.of(1, 0.5));
  expect(attribute.updateRanges).toEqual([{ start: 2, count: 4 }]);
});
