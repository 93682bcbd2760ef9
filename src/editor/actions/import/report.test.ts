import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { asDropped, type FileContents, openHeadless, sampleBytes } from '../../../testing/editor';
import { buildTone } from '../../../testing/media';
import { MIXAMO_PNG } from '../../../testing/mixamo';
import { buildPmx, legBones } from '../../../testing/mmd-pmx';
import { buildVmd } from '../../../testing/mmd-vmd';
import { importFiles } from './import-files';

const HERO = sampleBytes('mannequin.vrm');
const WALK = sampleBytes('walk.vrma');
const FAN = buildPmx({
  bones: legBones().slice(0, 1),
  vertices: [0, 1, 2].map((x) => ({ position: [x, x * x, 0], bones: [0] })),
  indices: [0, 1, 2],
  materials: [{ indexCount: 3 }],
});
const CUT_BVH = `HIERARCHY
ROOT Hips { OFFSET 0 0 0 CHANNELS 3 Zrotation Xrotation Yrotation End Site { OFFSET 0 1 0 } }
MOTION
Frames: 8
Frame Time: 0.1
0 0 0
1 0 0
`;

describe('a drop', { timeout: 60_000 }, () => {
  test('says what became of every file', async () => {
    const editor = await openHeadless();
    await editor.drop({
      'a.vrm': HERO,
      'b.vrm': HERO,
      'c.vrm': HERO,
      'walk/take.vrma': WALK,
      'run/take.vrma': sampleBytes('run.vrma'),
      'run/empty.json': '{}',
      'run/photo.png': MIXAMO_PNG,
      'run/long.wav': buildTone(9, () => 0, 1000),
    });
    expect(editor.said()).toEqual([
      [
        ': In the cast: a.vrm.',
        'On the timeline: walk/take.vrma, long.wav.',
        'Added to the library: b.vrm, c.vrm, run/take.vrma.',
        'Left out, as no model refers to them: photo.png.',
        'Left out, as they hold no model, motion or sound: empty.json.',
      ].join('\n'),
    ]);
  });

  test('names a file that is cut short, empty, or there already', async () => {
    const editor = await openHeadless();
    await editor.drop({ 'walk.vrma': WALK });
    await editor.drop({
      'cut.bvh': CUT_BVH,
      'none.vmd': buildVmd({}),
      'walk.vrma': WALK,
      'a.json': '{}',
    });
    expect(editor.said().slice(-3)).toEqual([
      [
        ': Added to the library: cut.bvh.',
        'In the library, with no mesh or motion to show: none.vmd.',
        'Already in the project: walk.vrma.',
      ].join('\n'),
      expect.stringMatching(/^cut\.bvh: .*\b8\b/),
      expect.stringMatching(/^a\.json: /),
    ]);
  });
});

describe('Add files, under Cast', { timeout: 60_000 }, () => {
  async function pick(role: 'character' | 'prop', files: FileContents, first?: FileContents) {
    const editor = await openHeadless();
    if (first) await editor.drop(first);
    await editor.settle();
    const before = editor.project();
    await importFiles(editor, asDropped(files), role);
    await editor.settle();
    return { editor, before, cast: editor.project().characters };
  }

  test('adds characters beside the sample’s, in one undo step', async () => {
    const pack = zipSync({ 'b.vrm': HERO, 'b-summer.vrm': HERO, 'readme.txt': strToU8('Hi') });
    const { editor, before, cast } = await pick('character', {
      'a.vrm': HERO,
      'b.zip': pack,
      'go.vrma': WALK,
    });
    expect(cast[0]).toBe(before.characters[0]);
    expect(cast.slice(1)).toMatchObject([
      { model: 'a.vrm', layers: [{ strips: [{ file: 'go.vrma' }] }] },
      { model: 'b/b.vrm' },
    ]);
    editor.document.getState().undo();
    expect(editor.project()).toBe(before);
  });

  test('adds a model that the project has already', async () => {
    const { cast } = await pick('character', { 'a.vrm': HERO }, { 'a.vrm': HERO });
    expect(cast.map(({ model }) => model)).toEqual(['a.vrm', 'a.vrm']);
  });

  test.each([
    ['fan.pmx', FAN],
    ['doll.vrm', HERO],
  ])('puts %s in the hand', async (name, bytes) => {
    const { editor, cast } = await pick('prop', { [name]: bytes }, { 'a.vrm': HERO });
    expect(cast).toMatchObject([{ model: 'a.vrm', props: [{ model: name, bone: 'rightHand' }] }]);
    expect(editor.said().at(-1)).toBe(`: Held as a prop: ${name}.`);
  });

  test('says so when no file has a model', async () => {
    const { editor, before, cast } = await pick('character', { 'go.vrma': WALK });
    expect(cast).toBe(before.characters);
    expect(editor.said()).toEqual([
      expect.stringContaining('No character was added'),
      ': Added to the library: go.vrma.',
    ]);
  });
});
