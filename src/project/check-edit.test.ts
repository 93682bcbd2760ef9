import { expect, test } from 'vitest';
import { checkEdit } from './check-edit';
import { restoreProject } from './restore';

const before = restoreProject({
  kasane: 2,
  characters: [{ model: 'a.vrm', layers: [{ strips: [{ morphs: { aa: 1 } }] }] }],
});

function withMiddleKey(key: number[]) {
  const after = structuredClone(before);
  after.characters[0].layers[0].strips[0].morphs = { happy: 0.5, aa: [[0, 0], key, [2, 1]] };
  return after;
}

test('an edit may key a morph within its range', () => {
  expect(() => checkEdit(before, withMiddleKey([1, 0.5]))).not.toThrow();
});

test.each([
  [1, 1.5],
  [1, -0.1],
  [1, Number.NaN],
  [-1, 0.5],
  [7201, 0.5],
])('an edit is refused for one morph key at %f s of weight %f', (...key) => {
  expect(() => checkEdit(before, withMiddleKey(key))).toThrow('strips[0].morphs.aa');
});
