import { describe, expect, it } from 'vitest';
import { readAsset } from '../formats/table';
import { splitStrip } from '../project/edits/split';
import { slip, trimEnd, trimStart } from '../project/edits/trim';
import { restoreProject } from '../project/restore';
import { saveProject } from '../project/save';
import { animation, collada, library } from '../testing/dae';
import { GltfFile } from '../testing/gltf-file';
import { projectOf } from '../testing/library';
import { rounded } from '../testing/read-scene';
import { describeFrames } from './frames';
import { createLibrary, memoryHost } from './library';
import { loadCharacter } from './load';

/** A model whose tip is as high, in metres, as the time of each key in its file. */
function gltf(times: number[], moving: 'tip' | 'face' = 'tip'): Uint8Array {
  const file = new GltfFile();
  const heights = times.flatMap((time) => [0, moving === 'tip' ? time : 0, 0]);
  return file.bytes({
    nodes: [
      { name: 'root', children: [1] },
      { name: 'tip', mesh: 0 },
    ],
    meshes: [file.mesh('tip', ['smile'])],
    animations: [
      file.animation('Rise', [
        [1, 'translation', times, heights],
        [1, 'weights', times, times.map((_, key) => key)],
      ]),
    ],
  });
}

const dae = (times: number[]): Uint8Array =>
  collada(
    '<node name="root"><node id="tip"><translate sid="t">0 0 0</translate></node></node>',
    library('animations', animation('a', 'tip/t.Y', { INPUT: times, OUTPUT: times })),
  );

const json = (times: number[]): Uint8Array => {
  const values = times.flatMap((time) => [0, time, 0]);
  const tracks = [{ name: 'tip.position', type: 'vector', times, values }];
  return Buffer.from(JSON.stringify({ name: 'Rise', duration: times.at(-1), tracks }));
};

const FILES = new Map([
  ['late.gltf', gltf([0.5, 2.5])],
  ['late.dae', dae([0.5, 2.5])],
  ['late.json', json([0.5, 2.5])],
  ['early.gltf', gltf([-1, 1])],
  ['before.gltf', gltf([-3, -1])],
]);
const files = createLibrary(memoryHost(FILES));

const stripOn = (file: string, settings = {}) =>
  projectOf(file.replace('.json', '.gltf'), [
    { strips: [{ file, root: 'authored', clamp: true, ...settings }] },
  ]);

/** How long a project lasts, then the time in the file that it shows at each of `times`. */
async function play(project, ...times: number[]): Promise<number[]> {
  const loaded = await loadCharacter(files, restoreProject(saveProject(project)));
  const heights = describeFrames(loaded, times).map(
    ({ bones }) => bones.find(({ name }) => name === 'tip').position[1],
  );
  return rounded([loaded.durationSeconds, ...heights]);
}

describe.each([
  ['late.gltf', 0.5],
  ['late.dae', 0.5],
  ['late.json', 0.5],
  ['early.gltf', -1],
  ['before.gltf', -3],
])('%s, keyed for 2 s from %d s,', (file, first) => {
  it('plays from its first key to its last, in every pass', async () => {
    const shown = await play(stripOn(file, { loop: 2 }), 0, 0.25, 2.25);
    expect(shown).toEqual([4, first, first + 0.25, first + 0.25]);
  });

  it('takes "in" and "out" as the times of its file', async () => {
    const project = stripOn(file, { in: first + 1, out: first + 1.5 });
    expect(await play(project, 0, 9)).toEqual([0.5, first + 1, first + 1.5]);
  });

  it('plays as a cue', async () => {
    const cues = [{ event: 1, file, root: 'authored', out: first + 1 }];
    const project = projectOf(stripOn(file).characters[0].model, [
      { cues, events: [{ time: 1, event: 1 }] },
    ]);
    expect(await play(project, 1.5)).toEqual([2, first + 0.5]);
  });

  it('keeps its keys in place through edits', async () => {
    const [clip] = (await files.load(file)).summary.clips;
    const project = stripOn(file);
    const [{ id }] = project.characters[0].layers[0].strips;
    const timing = () => clip;
    const trimmed = trimEnd(trimStart(project, id, 1, timing), id, 1.5, timing);
    expect(await play(trimmed, 1, 1.5)).toEqual([1.5, first + 1, first + 1.5]);
    expect(await play(slip(trimmed, id, 9, timing), 1, 1.5)).toEqual([1.5, first, first + 0.5]);
    const split = splitStrip(project, id, 1, timing).project;
    expect(await play(split, 0.5, 1.5)).toEqual([2, first + 0.5, first + 1.5]);
    const restored = trimEnd(trimStart(trimmed, id, 0, timing), id, 2, timing);
    expect(saveProject(restored)).toEqual(saveProject(project));
  });
});

it('an "in" of 0 still names time 0 of the file', async () => {
  expect(await play(stripOn('early.gltf', { in: 0 }), 0)).toEqual([1, 0]);
  expect(await play(stripOn('late.gltf', { in: 0 }), 0.25, 1)).toEqual([2.5, 0.5, 1]);
});

it('a strip that ends before the first key holds it, as it always has', async () => {
  expect(await play(stripOn('late.gltf', { out: 0.25 }), 0.1)).toEqual([0.25, 0.5]);
});

it.each([
  ['late.gltf', { in: -0.5 }, '"in" is -0.5 s, but the clip starts at 0.5 s'],
  ['early.gltf', { out: -1 }, '"out" is -1 s, but the clip starts at -1 s'],
  ['early.gltf', { in: 1.5 }, '"in" is 1.5 s, but the clip ends at 1 s'],
])('%s refuses %j', async (file, settings, cause) => {
  await expect(play(stripOn(file, settings))).rejects.toThrow(cause);
});

it('a face alone keeps its lead-in, though its bones have keys', async () => {
  const [clip] = (await readAsset(gltf([0.5, 2.5], 'face'), 'face.gltf')).clips;
  expect([clip.durationSeconds, clip.tracks[1].times[0]]).toEqual([2.5, 0.5]);
});

it('a single late key is a pose', async () => {
  expect((await readAsset(gltf([0.5]), 'pose.gltf')).clips[0].durationSeconds).toBe(0);
});
