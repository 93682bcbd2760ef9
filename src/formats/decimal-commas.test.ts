import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readDecimalCommas } from './decimal-commas';

it.each([
  ['2,54', 1, [2.54]],
  ['1,5,-10,25,3,0', 3, [1.5, -10.25, 3]],
  ['1,5,-2,-3', 3, [1.5, -2, -3]],
  ['1,2,05,3', 3, [1, 2.05, 3]],
  ['1,5, 2,\n3', 3, [1.5, 2, 3]],
  ['1e-05,2,5e-03', 2, [1e-5, 2.5e-3]],
  ['1,5,2,3', 3, 'ambiguous'],
  ['1,5,10,5,0', 3, 'ambiguous'],
  ['1,2,3,4,5,6,7', 3, undefined],
  ['1.5,2,3,4', 3, undefined],
])('reads %j as %d numbers', (list, count, expected) => {
  expect(readDecimalCommas(list, count)).toEqual(expected);
});

it('reads a list correctly or calls it ambiguous, but never misreads it', () => {
  const numbers = fc.array(fc.integer({ min: -300, max: 300 }), { minLength: 1, maxLength: 6 });
  fc.assert(
    fc.property(numbers, fc.constantFrom(2, 20, 100), (whole, divisor) => {
      const values = whole.map((value) => value / divisor);
      const read = readDecimalCommas(values.join().replaceAll('.', ','), values.length);
      expect([values, 'ambiguous']).toContainEqual(read);
    }),
  );
});
