import { expect, it } from 'vitest';
import { createProject } from '../project/create';
import { restoreProject } from '../project/restore';
import { createLibrary, memoryHost } from '../runtime/library';
import { sampleBytes } from '../testing/editor';
import { openVrma } from '../testing/three-vrm';
import { bake } from './bake';
import type { BakeResult } from './options';

const MODEL = 'mannequin.vrm';
const library = createLibrary(
  memoryHost(new Map([MODEL, 'walk.vrma', 'bow.vrma'].map((name) => [name, sampleBytes(name)]))),
);
const FBX = { format: 'fbx', name: 'moves', animationOnly: true, physics: false } as const;

const clipsBeside = ({ files }: BakeResult) =>
  JSON.parse(new TextDecoder().decode(files.at(-1).bytes)).clips;

it('exports a set as one file that loops its cycles, with the events beside an FBX', async () => {
  const clips = [
    { file: 'walk.vrma', clip: 'Walk', name: 'Go' },
    { file: 'bow.vrma', clip: 'Bow', name: 'Greet' },
  ];
  const result = await bake(library, createProject(MODEL), { ...FBX, root: 'node', clips });
  expect(result.files.map(({ name }) => name)).toEqual(['moves.fbx', 'moves.events.json']);
  expect(result.worstBone.error).toBeLessThan(0.1);
  const [walk, bow] = clipsBeside(result);
  expect(walk).toMatchObject({ name: 'Go', loop: true, turnRate: 0 });
  expect(walk.events).toHaveLength(4);
  expect(bow).toMatchObject({ name: 'Greet', loop: false, turnRate: 0, events: [] });
});

it("takes footsteps from a strip's edited contacts, at its speed", async () => {
  const strip = {
    file: 'walk.vrma',
    speed: 2,
    contacts: { leftFoot: [[0.2, 0.6]], rightFoot: [] },
  };
  const characters = [{ model: MODEL, layers: [{ strips: [strip] }] }];
  const [{ events }] = clipsBeside(
    await bake(library, restoreProject({ kasane: 2, characters }), FBX),
  );
  expect(events).toEqual([
    { time: 0.1, type: 'contact', name: 'leftFootDown' },
    { time: 0.3, type: 'contact', name: 'leftFootUp' },
  ]);
});

it('gives a cycle in place the travel of its feet on request, and a bow none', async () => {
  const still = await bake(library, createProject(MODEL), {
    ...{ format: 'vrma', name: 'still', root: 'removed' },
    clips: [{ file: 'walk.vrma', clip: 'Walk', name: 'still' }],
  });
  const files = [MODEL, 'bow.vrma'].map((name) => [name, sampleBytes(name)]);
  const own = createLibrary(memoryHost(new Map([...files, ['still.vrma', still.files[0].bytes]])));
  const { files: written, warnings } = await bake(own, createProject(MODEL), {
    ...{ format: 'json', name: 'moves', root: 'node', physics: false, strip: { travel: true } },
    clips: [
      { file: 'still.vrma', name: 'Go' },
      { file: 'bow.vrma', name: 'Greet' },
    ],
  });
  const [walk, bow] = JSON.parse(new TextDecoder().decode(written[0].bytes));
  const forward = ({ tracks }) => tracks.find(({ name }) => name === '.position').values.at(-1);
  const { speed } = (await openVrma(still.files[0])).json.animations[0].extras;
  expect(speed).toBeGreaterThan(1);
  expect(forward(walk) / walk.duration).toBeCloseTo(speed, 1);
  expect(forward(bow)).toBeCloseTo(0, 2);
  expect(warnings.map(({ code }) => code)).not.toContain('no-travel');
});
