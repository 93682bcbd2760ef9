import { expect, it } from 'vitest';
import { bake } from '../bake/bake';
import { restoreProject } from '../project/restore';
import { projectOf } from '../testing/library';
import { OVER_LIMIT_FILES, projectBytes } from '../testing/over-limit';
import { SPECIMENS } from '../testing/specimens';
import { firstNonFinite, useFile } from '../testing/use-file';
import { describeFrames } from './frames';
import { createLibrary, memoryHost } from './library';
import { loadCharacter } from './load';

it.each(OVER_LIMIT_FILES)('refuses %s by naming the limit', async (_, name, make, refusal) => {
  const error = await useFile(name, make()).catch((thrown) => thrown);
  expect(error).toMatchObject({ name: 'InputError', message: expect.stringContaining(refusal) });
  expect(error.cause).toBeUndefined();
});

it('refuses an export of too many frames', async () => {
  const library = createLibrary(memoryHost(new Map(Object.entries(SPECIMENS))));
  const project = projectOf('a.vrm', [{ strips: [{ loop: -1 }] }], { duration: 7200, fps: 1000 });
  await expect(bake(library, project, { name: 'a', format: 'glb' })).rejects.toThrow('2 million');
});

it.each([{ loop: -1 }, { clamp: true }])(
  'counts strips of %j as playing for as long as they linger',
  async (keys) => {
    const strips = Array.from({ length: 300 }, (_, start) => ({ ...keys, start, fadeIn: 999 }));
    const bytes = projectBytes([{ strips }]);
    await expect(useFile('a.kasane.json', bytes)).rejects.toThrow('300 strips at once');
  },
);

it('follows a cycle of cues only as far as is asked, with the same poses', async () => {
  const library = createLibrary(memoryHost(new Map(Object.entries(SPECIMENS))));
  const cues = [{ file: 'a.bvh', event: 1, next: 1, speed: 0.25, fadeIn: 0.2 }];
  const project = projectOf('a.vrm', [{ cues, events: [{ time: 0, event: 1 }] }]);
  const [near, far] = [
    await loadCharacter(library, project, 0, 100),
    await loadCharacter(library, project),
  ];
  expect(near.evaluator.compiled.layers[0].strips.at(-1)?.start).toBeLessThan(200);
  expect(describeFrames(near, [1, 100])).toEqual(describeFrames(far, [1, 100]));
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

it('holds a hand under as many fading pins as the limit allows', async () => {
  const library = createLibrary(memoryHost(new Map(Object.entries(SPECIMENS))));
  // At time 0 all are a hair short of full strength, so each leaves next to nothing to the one before.
  const pin = { bone: 'leftHand', start: 2e-6, position: [0.4, 1.2, 0.2] };
  const characters = [{ model: 'a.vrm', pins: Array(64).fill(pin) }];
  const loaded = await loadCharacter(library, restoreProject({ kasane: 2, characters }));
  const hand = describeFrames(loaded, [0])[0].bones.find(({ role }) => role === 'leftHand');
  expect(hand?.position).toEqual(pin.position.map((metres) => expect.closeTo(metres, 3)));
});

it('says that a strip with morphs does not play its file', async () => {
  const library = createLibrary(memoryHost(new Map(Object.entries(SPECIMENS))));
  const project = projectOf('a.vrm', [{ strips: [{ file: 'a.bvh', morphs: { aa: 1 } }] }]);
  const { warnings } = await loadCharacter(library, project);
  expect(warnings.map(({ message }) => message)).toContainEqual(
    expect.stringContaining('"a.bvh" does not play'),
  );
});

it('looks at the last of 20,000 cameras as it would at that one alone', async () => {
  const library = createLibrary(memoryHost(new Map(Object.entries(SPECIMENS))));
  const looks = Array.from({ length: 2000 }, (_, start) => ({ at: 'camera', start }));
  const cameras = Array.from({ length: 20_000 }, (_, i) => ({ file: 'camera.vmd', start: i / 4 }));
  const [many, one] = await Promise.all(
    [cameras, cameras.slice(-1)].map(async (cameras) => {
      const project = restoreProject({
        kasane: 2,
        characters: [{ model: 'a.vrm', looks }],
        cameras,
      });
      return describeFrames(await loadCharacter(library, project), [5000.5]);
    }),
  );
  expect(many).toEqual(one);
});
