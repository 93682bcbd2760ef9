import { expect, it } from 'vitest';
import { bake } from '../bake/bake';
import { EXCESSES, projectBytes } from '../testing/excess';
import { projectOf } from '../testing/library';
import { SPECIMENS } from '../testing/specimens';
import { firstNonFinite, useFile } from '../testing/use-file';
import { createLibrary, memoryHost } from './library';

it.each(EXCESSES)('refuses %s by naming the limit', async (_, name, make, refusal) => {
  const error = await useFile(name, make()).catch((thrown) => thrown);
  expect(error).toMatchObject({ name: 'InputError', message: expect.stringContaining(refusal) });
  expect(error.cause).toBeUndefined();
});

it('refuses an export of too many frames', async () => {
  const library = createLibrary(memoryHost(new Map(Object.entries(SPECIMENS))));
  const project = projectOf('a.vrm', [{ strips: [{ loop: -1 }] }], { duration: 7200, fps: 1000 });
  await expect(bake(library, project, { name: 'a', format: 'glb' })).rejects.toThrow('2 million');
});

const ENDLESS = { file: 'a.bvh', loop: -1 };

it.each<[string, object]>([
  ['a fade', { strips: [{ ...ENDLESS, fadeIn: 4e9 }] }],
  [
    'a window',
    {
      strips: [
        { ...ENDLESS, loop: 4e9 },
        { ...ENDLESS, start: 1 },
      ],
    },
  ],
  [
    'a weight ramp',
    {
      strips: [ENDLESS],
      weight: [
        [0, 0],
        [4e9, 1],
      ],
    },
  ],
  [
    "a cue's fade",
    { cues: [{ ...ENDLESS, event: 1, fadeIn: 4e9 }], events: [{ time: 0, event: 1 }] },
  ],
])('plays the start of %s that lasts for years', async (_, layer) => {
  const frames = await useFile('a.kasane.json', projectBytes([layer], { duration: 3 }));
  expect(frames).toHaveLength(4);
  expect(firstNonFinite(frames)).toBeUndefined();
});
