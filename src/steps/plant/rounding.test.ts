import { afterEach, expect, it, vi } from 'vitest';
import { createPose } from '../../rig/pose';
import { createEvaluator } from '../../runtime/evaluator';
import { loadCharacter } from '../../runtime/load';
import { hasCorpus } from '../../testing/corpus';
import { corpusLibrary, projectOf } from '../../testing/library';
import { VRM } from '../../testing/transitions';

afterEach(() => vi.restoreAllMocks());

// Browsers and Node differ in the last bit of some of Math's functions.
it.skipIf(!hasCorpus)('plants the same whichever way Math rounds', async () => {
  const strips = [{ file: 'motions/fbx/pab_walk.fbx', plantFeet: true }];
  const { evaluator } = await loadCharacter(corpusLibrary(), projectOf(VRM, [{ strips }]), 0, 0);
  const poses = (): number[] => {
    const { poseAt, rig } = createEvaluator(evaluator.compiled);
    const pose = createPose(rig);
    return [0.2, 0.4, 0.6, 0.8, 1].flatMap((time) => {
      poseAt(pose, time);
      return [...pose.rotations];
    });
  };
  const exact = poses();
  const { hypot } = Math;
  vi.spyOn(Math, 'hypot').mockImplementation((...sides) => hypot(...sides) * (1 - Number.EPSILON));
  expect(Math.max(...poses().map((value, i) => Math.abs(value - exact[i])))).toBeLessThan(1e-9);
});
