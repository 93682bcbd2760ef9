import { expect, test } from 'vitest';
import { openHeadless, sampleBytes } from '../../testing/editor';

test('a layer with too many strips at once is kept and says why, and the others play', async () => {
  const editor = await openHeadless();
  const walk = { file: 'walk.vrma' };
  const layers = [{ strips: Array(257).fill({ ...walk, loop: 9 }) }, { strips: [walk] }];
  await editor.drop({
    'pile.kasane.json': JSON.stringify({ kasane: 1, characters: [{ model: 'm.vrm', layers }] }),
    'm.vrm': sampleBytes('mannequin.vrm'),
    'walk.vrma': sampleBytes('walk.vrma'),
  });
  const [pile, single] = editor.project().characters[0].layers;
  const { cast, durationSeconds } = editor.content.getState();
  expect(pile.strips).toHaveLength(257);
  expect(cast[0].fits.get(pile.strips[0].id).problem.message).toContain('256');
  expect(cast[0].fits.get(single.strips[0].id)).toHaveProperty('report');
  expect(durationSeconds).toBeCloseTo(1);
});

test('so is a layer whose cues pile up, and its strips play', async () => {
  const editor = await openHeadless();
  const walk = { file: 'walk.vrma' };
  const cues = [{ ...walk, event: 1, loop: 9, fadeIn: 5 }];
  const events = Array.from({ length: 300 }, (_, i) => ({ time: i / 100, event: 1 }));
  const layers = [{ strips: [walk], cues, events }];
  await editor.drop({
    'pile.kasane.json': JSON.stringify({ kasane: 1, characters: [{ model: 'm.vrm', layers }] }),
    'm.vrm': sampleBytes('mannequin.vrm'),
    'walk.vrma': sampleBytes('walk.vrma'),
  });
  const [layer] = editor.project().characters[0].layers;
  const [{ fits, evaluator, bound }] = editor.content.getState().cast;
  expect(layer.events).toHaveLength(300);
  expect(evaluator.compiled.layers[0].strips).toHaveLength(1);
  expect(fits.get(layer.cues[0].id).problem.message).toContain('256');
  expect(bound.clipOf(layer.cues[0])).toBeUndefined();
});

test('a file may have the name of something that every object has', async () => {
  const editor = await openHeadless();
  const strips = ['constructor', '__proto__', 'toString'].map((file, start) => ({ file, start }));
  const characters = [{ model: 'valueOf', layers: [{ strips }] }];
  await editor.drop({
    'odd.kasane.json': JSON.stringify({ kasane: 1, characters }),
    valueOf: sampleBytes('mannequin.vrm'),
    constructor: sampleBytes('walk.vrma'),
    ['__proto__']: sampleBytes('walk.vrma'),
  });
  const { files, problems, sounds, durationSeconds } = editor.content.getState();
  expect(Object.keys(files)).toEqual(['valueOf', 'constructor', '__proto__']);
  expect(Object.keys(problems)).toEqual(['toString']);
  expect(sounds.constructor).toBeUndefined();
  // The walk lasts one second.
  expect(durationSeconds).toBeCloseTo(2);
});

test('a timeline that loops for more than two hours is shown up to there, and says so', async () => {
  const editor = await openHeadless();
  const layers = [{ strips: [{ file: 'walk.vrma', loop: 1e9 }] }];
  await editor.drop({
    'long.kasane.json': JSON.stringify({ kasane: 1, characters: [{ model: 'm.vrm', layers }] }),
    'm.vrm': sampleBytes('mannequin.vrm'),
    'walk.vrma': sampleBytes('walk.vrma'),
  });
  expect(editor.content.getState().durationSeconds).toBe(7200);
  expect(editor.said()).toEqual([expect.stringContaining('limit of 2 hours')]);
});
