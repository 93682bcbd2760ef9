import { expect, test } from 'vitest';
import { stillTrack } from '../../rig/clip';
import { degreesBetween } from '../../testing/build';
import { hasCorpus } from '../../testing/corpus';
import { corpusLibrary } from '../../testing/library';
import { readHumanoid } from './read';

test
  .runIf(hasCorpus)
  .each([
    'motions/bvh/cmu_12_01_walk.bvh',
    'motions/bvh/pybvh_test1_zup.bvh',
    'motions/bvh/pybvh_test2_arms_down.bvh',
    'motions/vrma/grabbed.vrma',
  ])('%s reads the same from products of keys as from the posed skeleton', async (file) => {
  const { rig, clips } = (await corpusLibrary().load(file)).asset;
  const [top] = rig.order;
  // Nothing beneath a keyed scale counts as rigid.
  const scale = stillTrack('scale', top, rig.nodes[top].scale);
  const posed = readHumanoid({ ...clips[0], tracks: [...clips[0].tracks, scale] }, rig).rotations;
  const { rotations } = readHumanoid(clips[0], rig);
  expect(Object.keys(rotations).sort()).toEqual(Object.keys(posed).sort());
  let worst = 0;
  for (const [role, keys] of Object.entries(rotations)) {
    for (let o = 0; o < keys.length; o += 40)
      worst = Math.max(worst, degreesBetween(keys.subarray(o), posed[role].subarray(o)));
  }
  expect(worst).toBeLessThan(0.001);
});
