import { expect, test } from 'vitest';
import { measureQuality } from '../analyze/quality/measure';
import { folderHost } from '../cli/files';
import { projectOf } from '../testing/library';
import { measurePlanting } from '../testing/planting';
import { film } from '../testing/transitions';
import { createLibrary } from './library';
import { loadCharacter } from './load';

const library = createLibrary(folderHost('public/sample'));
const MODEL = 'mannequin.vrm';
const WALK = { file: 'walk.vrma', loop: 3, plantFeet: true };
const WARP = [
  [0, 0],
  [0.5, 0.25],
  [0.7, 0.65],
  [1.4, 1],
];
const load = async (layers) => (await loadCharacter(library, projectOf(MODEL, layers))).evaluator;

test('planted feet stay planted under a warp', async () => {
  const { slideMetres } = await measurePlanting(library, MODEL, { ...WALK, warp: WARP });
  expect(slideMetres).toBeLessThan(0.001);
});

test('a raised strip is planted, and judged, on its own floor', async () => {
  const place = { position: [0, 1.5, 0] };
  const [low, high] = await Promise.all(
    [{}, { place }].map((more) => load([{ strips: [{ ...WALK, ...more }] }])),
  );
  const [was, is] = [low, high].map((evaluator) => film(evaluator, 30)(40).leftFoot);
  expect(is.sub(was).toArray()).toEqual([0, 1.5, 0].map((metres) => expect.closeTo(metres, 6)));
  expect(measureQuality(high, 3)).toEqual([]);
});
