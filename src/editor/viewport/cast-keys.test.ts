import { expect, test } from 'vitest';
import { rekey } from './cast-keys';

test.each([
  ['one is removed', ['b', 'a'], [1, 0]],
  ['one is put in front', ['c', 'a', 'b', 'a'], [3, 0, 1, 2]],
  ['one changes its model', ['a', 'c', 'a'], [0, 1, 2]],
])('built models keep their keys when %s', (_, models, keys) => {
  expect(rekey({ models: ['a', 'b', 'a'], keys: [0, 1, 2] }, models).keys).toEqual(keys);
});
