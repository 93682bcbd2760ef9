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
