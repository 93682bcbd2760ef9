import { describe, expect, it } from 'vitest';
import { createPose } from '../rig/pose';
import { hasCorpus } from '../testing/corpus';
import { corpusLibrary, projectOf } from '../testing/library';
import { jointsOf, legOf, lowerAnkle, percentile } from '../testing/likeness';
import { BOUNDS, MODELS, MOTIONS, measure } from '../testing/matrix';
import { loadCharacter } from './load';

/** Pairs that pass a bound, with the figure that each must stay under. See docs/performance.md. */
const EXCEPTIONS = {
  'motions/bvh/cmu_12_01_walk.bvh on models/robot-expressive/RobotExpressive.glb': { trunk: 22 },
};

describe.skipIf(!hasCorpus)('every corpus humanoid', () => {
  it.for(MOTIONS)('plays %s', { timeout: 300_000 }, async ([file, clip]) => {
    for (const model of MODELS) {
      const errors = await measure(model, file, clip);
      const bounds = { ...BOUNDS, ...EXCEPTIONS[`${file} on ${model}`] };
      for (const [key, bound] of Object.entries(bounds)) {
        expect.soft(errors[key], `${key} on ${model}`).toBeLessThanOrEqual(bound);
      }
    }
  });

  const captures = MOTIONS.map(([file]) => file).filter((file) => file.endsWith('.bvh'));
  it.each(captures)('that is a VRM has its feet on the floor in %s', async (file) => {
    for (const model of MODELS.filter((path) => path.endsWith('.vrm'))) {
      const project = projectOf(model, [{ strips: [{ file }] }]);
      const { evaluator, durationSeconds } = await loadCharacter(corpusLibrary(), project);
      const [pose, rest] = [createPose(evaluator.rig), jointsOf(evaluator.rig)];
      const lifts = Array.from({ length: 50 }, (_, i) => {
        evaluator.poseAt(pose, (durationSeconds * (i + 1)) / 50);
        return (lowerAnkle(jointsOf(evaluator.rig, pose)) - lowerAnkle(rest)) / legOf(rest);
      });
      // A quarter of the way up leaves out jumps and steps on tiptoe.
      expect.soft(Math.abs(percentile(lifts, 25)), model).toBeLessThan(BOUNDS.foot);
    }
  });
});
