import { expect, it } from 'vitest';
import { SPECIMENS } from '../testing/specimens';
import { createLibrary, memoryHost } from './library';

it('trims what it made with settings that are no longer used', async () => {
  const library = createLibrary(memoryHost(new Map([['a.bvh', SPECIMENS['a.bvh']]])));
  const bind = (armSpacing: number): Promise<unknown> => {
    const file = { path: 'a.bvh', settings: { armSpacing } };
    return library.bind({ model: file, motion: file, options: {} });
  };
  const made = [];
  for (const spacing of [0, 1, 2, 3, 4, 5, 0]) made.push(await bind(spacing));
  library.trim();
  expect(await bind(0)).toBe(made[0]);
  expect(await bind(5)).toBe(made[5]);
  expect(await bind(1)).not.toBe(made[1]);
  expect(await bind(1)).toEqual(made[1]);
});
