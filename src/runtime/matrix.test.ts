import { describe, expect, it } from 'vitest';
import { hasCorpus } from '../testing/corpus';
import { BOUNDS, MODELS, MOTIONS, measure } from '../testing/matrix';

/** Pairs that pass a bound, with the figure that each must stay under. docs/formats.md says why. */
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
});
