import { describe, expect, it } from 'vitest';
import { loadCharacter } from '../../runtime/load';
import { hasCorpus } from '../../testing/corpus';
import { measureScrape } from '../../testing/footprints';
import { corpusLibrary, projectOf } from '../../testing/library';
import { measurePlanting } from '../../testing/planting';
import { film, groundDistance, PAIRS, PMX, VRM } from '../../testing/transitions';

const [ARNAUD, , , MIKU] = PAIRS.map(({ own }) => own);

const CLIPS = {
  'a walk that floats and locks its knees': { ...PAIRS[1].strips[0], in: 0.1 },
  'a run that lands hard': { file: 'motions/fbx/pab_run.fbx', loop: 3 },
  'a walk on straight legs': PAIRS[3].strips[0],
  // It jumps off straight legs, and lands on them.
  'a dance': { file: 'motions/vmd/wavefile_v2.vmd', in: 55, out: 70 },
};

describe.skipIf(!hasCorpus)('planting on real files', () => {
  const cases = Object.entries(CLIPS).flatMap(([name, strip]) =>
    [strip.file?.endsWith('.vmd') ? MIKU : ARNAUD, VRM, PMX].map((model) => ({
      name,
      strip,
      model,
    })),
  );
  it.each(cases)('keeps the posture of $name on $model', async ({ model, strip }) => {
    const figures = await measurePlanting(corpusLibrary(), model, strip);
    expect(figures.bendDegrees).toBeLessThanOrEqual(3);
    expect(figures.kinkMetres).toBeLessThanOrEqual(0.02);
    expect(Math.abs(figures.sinkMetres)).toBeLessThan(0.005);
    expect(figures.slideMetres).toBeLessThan(0.001);
  });

  it.each([ARNAUD, PMX])('swings a low step clear of the floor on %s', async (model) => {
    const strips = [{ file: 'motions/fbx/pab_walk.fbx', loop: 2, plantFeet: true }];
    const { evaluator } = await loadCharacter(corpusLibrary(), projectOf(model, [{ strips }]));
    const { surface } = (await corpusLibrary().load(model)).asset;
    // A toe may brush the floor as it leaves. A foot that drags goes most of a step.
    expect(await measureScrape(evaluator, surface, 2.5)).toBeLessThan(0.03);
  });

  it('turns a pirouette on one spot of its ball', async () => {
    const file = 'motions/bvh/pirouette.bvh';
    const [planted, loose] = await Promise.all(
      [true, false].map(async (plantFeet) => {
        const project = projectOf(ARNAUD, [{ strips: [{ file, plantFeet }] }]);
        return film((await loadCharacter(corpusLibrary(), project)).evaluator);
      }),
    );
    // From 1.5 s to 1.8 s the dancer makes three quarters of a turn, up on the left foot.
    const frames = Array.from({ length: 10 }, (_, i) => 45 + i);
    const wander = (shot: typeof planted, point: string): number =>
      Math.max(...frames.map((n) => groundDistance(shot(n)[point], shot(frames[0])[point])));
    expect(wander(loose, 'leftToes')).toBeGreaterThan(0.1);
    expect(wander(planted, 'leftToes')).toBeLessThan(0.001);
    expect(wander(planted, 'leftFoot')).toBeGreaterThan(0.1);
  });
});
