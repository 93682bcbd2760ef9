import { describe, expect, it } from 'vitest';
import { measureQuality } from '../analyze/quality/measure';
import { legsOf } from '../bind/feet/legs';
import { fitClip } from '../bind/fit/fit';
import { mirrorClip } from '../bind/modifiers/mirror';
import { updateStrips } from '../project/edits/strips';
import { createPose } from '../rig/pose';
import { createWorld, updateWorld, worldPosition } from '../rig/world';
import { hasCorpus } from '../testing/corpus';
import { corpusLibrary, projectOf } from '../testing/library';
import {
  addedKink,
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
import { adviseTravel } from './advice';
import { adviseJoin } from './join-advice';
import { loadCharacter } from './load';

const CASES = PAIRS.flatMap((pair) =>
  [pair.own, VRM, PMX].map((model) => ({ ...pair, pair, model })),
);

const WALK = { ...PAIRS[1].strips[0], in: 0.1 };

const WALK_FRAMES = Array.from({ length: 120 }, (_, i) => i + 1);

/**
 * The quality lane reports a joint that jumps 8 cm in a thirtieth of a second within a clip, for
 * legs of 0.85 m (docs/transitions.md). Planting must not add a kink of that size to a knee.
 */
async function popMetres(model: string): Promise<number> {
  const { rig } = (await corpusLibrary().load(model)).asset;
  return (0.08 / 0.85) * (legsOf(rig)?.metres ?? Number.NaN);
}

describe.skipIf(!hasCorpus)('transitions on real files', () => {
  it.each(CASES)('$name on $model', async ({ pair, model }) => {
    const project = await plainJoin(model, pair);
    const plain = await measureJoin(project);
    const planted = await measureJoin(plantedJoin(project, pair));
    const smart = await smartJoin(project, pair);
    const ours = await measureJoin(smart);
    for (const { contacts } of [plain, planted, ours]) expect(contacts).toBeGreaterThan(0);
    for (const figures of [planted, ours]) {
      expect(figures.slideMetres).toBeLessThan(0.01);
      expect(figures.sinkMetres).toBeLessThan(0.005);
      expect(figures.stretchMetres).toBeLessThan(1e-4);
      expect(figures.speedError).toBeLessThanOrEqual(0.1);
    }
    expect(ours.windowSlideMetres).toBeLessThanOrEqual(plain.windowSlideMetres / 5);
    expect(ours.acceleration).toBeLessThanOrEqual(1.5);
    expect(await addedKink(smart)).toBeLessThan(await popMetres(model));
  });

  it.each(CASES)(
    'spares the knees in $name on $model with no Smart join',
    async ({ pair, model }) => {
      const kink = await addedKink(plantedJoin(await plainJoin(model, pair), pair));
      expect(kink).toBeLessThan(await popMetres(model));
    },
  );

  it('reports the lunge that holds a window half a stride out of step', async () => {
    const project = plantedJoin(await plainJoin(PMX, PAIRS[1]), PAIRS[1]);
    const { evaluator, durationSeconds } = await loadCharacter(corpusLibrary(), project);
    const lunge = { kind: 'lunge', fix: { kind: 'join' } };
    const findings = measureQuality(evaluator, durationSeconds);
    expect(findings).toMatchObject([lunge, lunge]);
  });

  it('keeps the tip of a foot that has no toes out of the floor', async () => {
    const project = projectOf(PAIRS[3].own, [{ strips: [{ ...WALK, plantFeet: true }] }]);
    const { rig, poseAt } = (await loadCharacter(corpusLibrary(), project)).evaluator;
    const tip = rig.nodes.findIndex(({ name }) => name === '左足首先');
    const [pose, world] = [createPose(rig), createWorld(rig)];
    const heights = WALK_FRAMES.map((n) => {
      poseAt(pose, n / 30);
      updateWorld(world, rig, pose);
      return worldPosition(world, tip).y;
    });
    expect(Math.min(...heights)).toBeCloseTo(0, 2);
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
        [0, 1].map(async () => (await loadCharacter(corpusLibrary(), project)).evaluator),
      );
      const { start, windowEnd } = first.compiled.layers[0].strips[1];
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
