import { describe, expect, it } from 'vitest';
import { fitClip } from '../core/bind/fit';
import { mirrorClip } from '../core/bind/mirror';
import { createPose } from '../core/pose';
import { updateStrips } from '../project/edits/strips';
import { hasCorpus } from '../testing/corpus';
import { corpusLibrary, projectOf } from '../testing/library';
import {
  film,
  LOOPS,
  measureJoin,
  measureLoop,
  PAIRS,
  PMX,
  plainJoin,
  plantedJoin,
  smartJoin,
  VRM,
} from '../testing/transitions';
import { adviseJoin, adviseTravel } from './advice';
import { loadCharacter } from './load';

const CASES = PAIRS.flatMap((pair) =>
  [pair.own, VRM, PMX].map((model) => ({ ...pair, pair, model })),
);

describe.skipIf(!hasCorpus)('transitions on real files', () => {
  it.each(CASES)('$name on $model', async ({ pair, model }) => {
    const project = await plainJoin(model, pair);
    const plain = await measureJoin(project);
    const planted = await measureJoin(plantedJoin(project, pair));
    const ours = await measureJoin(await smartJoin(project, pair));
    for (const { contacts } of [plain, planted, ours]) expect(contacts).toBeGreaterThan(0);
    for (const figures of [planted, ours]) {
      expect(figures.windowSlideMetres).toBeLessThan(0.01);
      expect(figures.sinkMetres).toBeLessThan(0.005);
      expect(figures.stretchMetres).toBeLessThan(1e-4);
      expect(figures.speedError).toBeLessThanOrEqual(0.1);
    }
    expect(ours.slideMetres).toBeLessThan(0.01);
    expect(ours.windowSlideMetres).toBeLessThanOrEqual(plain.windowSlideMetres / 5);
    expect(ours.acceleration).toBeLessThanOrEqual(1.5);
  });

  it.each(LOOPS.flatMap((file) => [file, VRM, PMX].map((model) => [file, model])))(
    'loops %s on %s',
    async (file, model) => {
      const [before, across, after] = (await measureLoop(model, file)).made;
      expect(across).toBeLessThanOrEqual(Math.max(before, after));
    },
  );

  it.each([PAIRS[0].own, VRM, PMX])('mirrors twice back to the original on %s', async (path) => {
    const [model, motion] = await Promise.all(
      [path, 'motions/vrma/grabbed.vrma'].map(
        async (file) => (await corpusLibrary().load(file)).asset,
      ),
    );
    const [source, target] = [motion, model].map(({ rig }) => ({ rig, settings: {} }));
    const options = { ik: true, skipRest: false, mirror: false, smooth: 0 };
    const { clip } = fitClip(motion.clips[0], source, target, options);
    const once = mirrorClip(model.rig, clip);
    const twice = mirrorClip(model.rig, once);
    const targets = ({ tracks }: typeof clip): number[] => tracks.map(({ target }) => target);
    expect(targets(once)).not.toEqual(targets(clip));
    expect(targets(twice)).toEqual(targets(clip));
    const errors = clip.tracks.map(({ values }, i) =>
      values.reduce(
        (most, value, k) => Math.max(most, Math.abs(value - twice.tracks[i].values[k])),
        0,
      ),
    );
    expect(Math.max(...errors)).toBeLessThan(1e-4);
  });

  it.each(CASES.filter(({ model }) => model === PMX))(
    'blends $name inertially',
    async ({ pair, model }) => {
      const planted = plantedJoin(await plainJoin(model, pair), pair);
      const project = updateStrips(planted, [planted.characters[0].layers[0].strips[1].id], {
        blend: 'inertial',
      });
      const [first, second] = await Promise.all(
        [0, 1].map(async () => (await loadCharacter(corpusLibrary(), project)).performer),
      );
      const { start, windowEnd } = first.score.layers[0].strips[1];
      // No joint here moves at 20 m/s, which is 0.4 mm in two of these frames.
      const shot = film(first, 1e5);
      for (const frame of [start, windowEnd].map((time) => Math.round(time * 1e5))) {
        const jumps = Object.entries(shot(frame - 1)).map(([role, at]) =>
          at.distanceTo(shot(frame + 1)[role]),
        );
        expect(Math.max(...jumps)).toBeLessThan(4e-4);
      }
      const [a, b] = [createPose(first.rig), createPose(first.rig)];
      second.poseAt(b, windowEnd + 1);
      second.poseAt(b, start + 0.1);
      first.poseAt(a, start + 0.1);
      expect(b.values).toEqual(a.values);
    },
  );

  it('says why it cannot help a fox', async () => {
    const strips = [{ clip: 'Walk' }, { clip: 'Run', start: 0.5 }];
    const project = projectOf('models/fox/fox-animations.glb', [{ strips }]);
    const [, { id }] = project.characters[0].layers[0].strips;
    for (const advise of [adviseJoin, adviseTravel]) {
      expect(await advise(corpusLibrary(), project, id)).toEqual({
        refusal: expect.objectContaining({ key: expect.stringContaining('no feet') }),
      });
    }
  });
});
