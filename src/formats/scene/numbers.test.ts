import { expect, it } from 'vitest';
import { parseNumbers } from './numbers';

it('never splits a number where a long list is cut into chunks', () => {
  const numbers = Float64Array.from({ length: 50_000 }, (_, i) => i * -1.25);
  expect(parseNumbers(` ${numbers.join(',\n')} `, /[^\s,]+/g)).toEqual(numbers.map((n) => n + 0));
});
