import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { text } from '../../../base/text';
import { removeStrips, updateStrips } from '../../../project/edits/strips';
import { endOf } from '../../../project/media';
import { createPose } from '../../../rig/pose';
import { createWorld, worldPosition } from '../../../rig/world';
import {
  type FileContents,
  type HeadlessEditor,
  openHeadless,
  sampleBytes,
} from '../../../testing/editor';
import { buildCameraVmd, buildDance, buildTone } from '../../../testing/media';
import { buildVmd } from '../../../testing/mmd-vmd';
import { addClip } from '../../state/edits/add-clip';

const camera = (seconds) => buildCameraVmd([{ frame: 0 }, { frame: 30 * seconds, fov: 40 }]);
const song = (seconds) => buildTone(seconds, () => 0.1, 1000);
/** As MMD saves it, with a key for bones that never move. */
const face = (seconds) =>
  buildVmd({ bones: [{ name: 'センター' }, { name: '左腕' }], morphs: [['あ', 30 * seconds, 1]] });

const MODEL = {
  'hero.zip': zipSync({
    'hero.vrm': sampleBytes('mannequin.vrm'),
    'motion/sample.vmd': buildDance(2),
    'motion/wink.vmd': face(1),
  }),
};
const PARTS: FileContents[] = [
  MODEL,
  { 'dance.vmd': buildDance(12) },
  { 'lips.vmd': face(11) },
  { 'camera.vmd': camera(12) },
  { 'song.wav': song(13) },
];

/** Each lane and layer as its strips' `file@start`, and `#link`. */
function outline(editor: HeadlessEditor): string[][] {
  const { characters, cameras, sounds } = editor.project();
  const links = [];
  return [...characters[0].layers.map(({ strips }) => strips), cameras, sounds].map((strips) =>
    strips.map(({ file, start, link }) => {
      if (link !== undefined && !links.includes(link)) links.push(link);
      return `${file}@${start}${link === undefined ? '' : `#${links.indexOf(link) + 1}`}`;
    }),
  );
}

async function dropped(...drops: FileContents[]): Promise<HeadlessEditor> {
  const editor = await openHeadless();
  for (const files of drops) await editor.drop(files);
  return editor;
}

const ORDERS = ['01234', '43210', '20413', '34102', '04321', '12340'];
const inOrder = (order: string): FileContents[] => [...order].map((i) => PARTS[Number(i)]);
const ONE_NUMBER = [['dance.vmd@0#1'], ['lips.vmd@0#1'], ['camera.vmd@0#1'], ['song.wav@0#1']];

describe('a dance with its face, camera and song', { timeout: 60_000 }, () => {
  test.each(ORDERS)('is found among the samples of its model, in the order %s', async (order) => {
    const editor = await dropped(Object.assign({}, ...inOrder(order)));
    expect(outline(editor)).toEqual(ONE_NUMBER);
    const [base, above] = editor.project().characters[0].layers;
    expect([base.strips[0].root, above.strips[0].skipRest]).toEqual(['authored', true]);
  });

  test.each(ORDERS)('comes together from separate drops, in the order %s', async (order) => {
    expect(outline(await dropped(...inOrder(order)))).toEqual(ONE_NUMBER);
  });

  test('is not the model’s sample, even when the song comes with that', async () => {
    const [model, dance, , , tune] = PARTS;
    const linked = [['dance.vmd@0#1'], [], ['song.wav@0#1']];
    expect(outline(await dropped(dance, { ...model, ...tune }))).toEqual(linked);
    const editor = await dropped({ ...model, ...tune }, dance);
    expect(outline(editor)).toEqual(linked);
    expect(editor.said().at(-1)).toContain('Moved from the timeline to the library: sample.vmd');
  });

  test('leaves a motion from the model’s folder alone for a mere gesture', async () => {
    const editor = await dropped(MODEL, { 'nod.vmd': buildDance(6) });
    expect(outline(editor)[0]).toEqual(['hero/motion/sample.vmd@0#1']);
  });

  test('is the longest motion of one folder, and the one from outside the model’s', async () => {
    const flat = await dropped({ 'a/1.vmd': buildDance(2), 'a/2.vmd': buildDance(9) });
    expect(outline(flat)[0]).toEqual(['a/2.vmd@0']);
    const apart = await dropped({ ...MODEL, 'step.vmd': buildDance(1) });
    expect(outline(apart)[0]).toEqual(['step.vmd@0']);
  });

  test('keeps its own parts when two numbers are dropped at once', async () => {
    const editor = await dropped({
      'a/song.wav': song(5),
      'a/lips.vmd': face(5),
      'b/camera.vmd': camera(6),
      'a/dance.vmd': buildDance(5),
      'a/camera.vmd': camera(5),
      'b/dance.vmd': buildDance(6),
      'b/lips.vmd': face(6),
      'b/song.wav': song(6),
    });
    expect(outline(editor)).toEqual(ONE_NUMBER.map(([part]) => [`b/${part}`]));
  });

  test('shares the layer of faces with the next number', async () => {
    const number = (n) => ({
      [`${n}.vmd`]: buildDance(4),
      [`${n}f.vmd`]: face(4),
      [`${n}.wav`]: song(4),
    });
    expect(outline(await dropped(number(1), number(2)))).toEqual([
      ['1.vmd@0#1', '2.vmd@3.7#2'],
      ['1f.vmd@0#1', '2f.vmd@3.7#2'],
      [],
      ['1.wav@0#1', '2.wav@3.7#2'],
    ]);
  });

  test('ends the song of a trimmed dance as the next one starts', async () => {
    const editor = await dropped({ 'a.vmd': buildDance(12), 'a.wav': song(12) });
    const [{ id }] = editor.project().characters[0].layers[0].strips;
    editor.document.getState().commit(text``, updateStrips(editor.project(), [id], { out: 5 }));
    await editor.drop({ 'b.vmd': buildDance(4), 'b.wav': song(4) });
    const [first, second] = editor.project().sounds;
    expect([second.start, endOf(editor.content.getState(), 'sounds', first)]).toEqual([4.7, 5]);
    expect([first.fadeOut, second.fadeIn]).toEqual([0.3, 0.3]);
    expect(editor.said().at(-1)).toContain('Cut short where the next sound starts: a.wav.');
  });

  test('gives parts that come later the trim and speed that the dance has by then', async () => {
    const editor = await dropped({ 'a.vmd': buildDance(12) });
    const [{ id }] = editor.project().characters[0].layers[0].strips;
    const timing = { start: 1, in: 2, out: 8, speed: 1.5 };
    editor.document.getState().commit(text``, updateStrips(editor.project(), [id], timing));
    await editor.drop({ 'a.wav': song(13) });
    await editor.drop({ 'lips.vmd': face(11), 'camera.vmd': camera(12) });
    const { characters, cameras, sounds } = editor.project();
    expect([...characters[0].layers[1].strips, ...cameras, ...sounds]).toMatchObject(
      Array(3).fill(timing),
    );
    expect(outline(editor).flat()).toEqual(Array(4).fill(expect.stringMatching(/@1#1$/)));
  });

  test.each([4, 7])('of %d s replaces what is left of a deleted dance', async (seconds) => {
    const editor = await dropped({
      'a.vmd': buildDance(8),
      'af.vmd': face(8),
      'ac.vmd': camera(8),
      'a.wav': song(8),
    });
    const [{ id }] = editor.project().characters[0].layers[0].strips;
    editor.document.getState().commit(text``, removeStrips(editor.project(), [id]));
    await editor.drop({ 'b.vmd': buildDance(seconds), 'b.wav': song(seconds) });
    expect(outline(editor)).toEqual([['b.vmd@0#1'], [], [], ['b.wav@0#1']]);
    expect(editor.said().at(-1)).toContain('to the library: af.vmd, ac.vmd, a.wav.');
  });

  test('takes the start of a song that was dropped ahead of it', async () => {
    const first = { 'a.vmd': buildDance(4), 'a.wav': song(4) };
    const editor = await dropped(first, { 'b.wav': song(6) }, { 'b.vmd': buildDance(6) });
    expect(outline(editor)).toEqual([['a.vmd@0#1', 'b.vmd@4#2'], [], ['a.wav@0#1', 'b.wav@4#2']]);
  });
});

test('a short VMD goes on from where a walk has brought the character', async () => {
  const editor = await dropped(
    { 'walk.vrma': sampleBytes('walk.vrma') },
    { 'run.vmd': buildDance(0.8) },
  );
  const [{ id }] = editor.project().characters[0].layers[0].strips;
  editor.document.getState().commit(text``, updateStrips(editor.project(), [id], { loop: 5 }));
  addClip(editor, { file: 'run.vmd', clip: 'run' });
  await editor.settle();
  const { evaluator } = editor.content.getState().cast[0];
  const hipsAt = (time) => {
    const pose = createPose(evaluator.rig);
    evaluator.poseAt(pose, time);
    return worldPosition(createWorld(evaluator.rig, pose), evaluator.rig.roles.hips);
  };
  expect(hipsAt(4.5).length()).toBeGreaterThan(4);
  // Neither clip is faster than 1.5 m/s.
  expect(hipsAt(5.5).distanceTo(hipsAt(4.5))).toBeLessThan(1.5);
});
