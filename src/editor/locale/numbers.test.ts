import { expect, it } from 'vitest';
import { formatNumber, parseNumber } from './numbers';

it.each([
  ['12.5', 12.5],
  ['１２．５', 12.5],
  ['12,5', 12.5],
  ['ー３。５', -3.5],
  ['−0、25', -0.25],
  ['　.5 ', 0.5],
  ['1e3', 1000],
  ['-0', 0],
])('reads %s', (typed, value) => {
  expect(parseNumber(typed)).toBe(value);
});

it.each(['', 'abc', '1,2,3', '0x10', 'Infinity', '1e999'])('refuses "%s"', (typed) => {
  expect(parseNumber(typed)).toBeNull();
});

it('shows no trailing zeros and no negative zero', () => {
  expect([1.5, 0.12345, -0.0001].map((value) => formatNumber(value, 3))).toEqual([
    '1.5',
    '0.123',
    '0',
  ]);
});

it('reads a number that is followed by its unit', () => {
  expect([parseNumber('50 %', '%'), parseNumber('２４fps', 'fps')]).toEqual([50, 24]);
  expect([parseNumber('2 s', 'f'), parseNumber('%', '%')]).toEqual([null, null]);
});
