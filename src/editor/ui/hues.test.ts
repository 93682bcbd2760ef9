import { expect, it } from 'vitest';
import { assignHues } from './hues';

it('gives six clips six hues, and no two in a row the same', () => {
  const hues = [...assignHues(Array.from({ length: 100 }, (_, i) => `take ${6 * i}`)).values()];
  expect(new Set(hues.slice(0, 6)).size).toBe(6);
  expect(hues.filter((hue, i) => hue === hues[i - 1])).toEqual([]);
});
