import { expect, test } from 'vitest';
import { parseJson } from './parse-json';

test.each([
  ['x{"a": 1, "b": 2, "c": 3, "d": 4}', 1],
  ['{\n"a": oops, "b": 2, "c": 3, "d": 4, "e": 5}', 2],
  ['{"a": 1, "b": 2, "c": 3,\n"d": 4,\n"e": oops, "f": 6, "g": 7}', 3],
  ['{"a": 1,\n"b": 2,\n}', 3],
  ['[1,\n2,\n', 2],
])('the mistake in %j is on line %i', (source, line) => {
  expect(() => parseJson(source)).toThrow(`at line ${line} `);
});
