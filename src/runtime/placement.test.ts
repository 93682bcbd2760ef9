import { describe, expect, test } from 'vitest';
import { hasCorpus } from '../testing/corpus';
import { corpusLibrary, projectOf } from '../testing/library';
import { describeFrames } from './frames';
import { loadCharacter } from './load';

const BANDAI = 'motions/bvh/bandai_dataset-1_walk_normal_001.bvh';
const IDLE = {
  file: 'models/quaternius-ual/AnimationLibrary_Godot_Standard.gltf',
  clip: 'Idle_Loop',
};

async function framesOf(strips, times) {
  const project = projectOf('models/human-male-vrm1/human_male.vrm', [{ strips }]);
  return [...describeFrames(await loadCharacter(corpusLibrary(), project), times)];
}

const hipsOf = ({ bones }) => bones.find(({ role }) => role === 'hips').position;

describe.skipIf(!hasCorpus)('placing real motions', { timeout: 60_000 }, () => {
  test('a capture that is faded in stands where it begins', async () => {
    const [[x, , z]] = (await framesOf([{ file: BANDAI }], [0])).map(hipsOf);
    const [faded] = (await framesOf([{ file: BANDAI, fadeIn: 0.5 }], [0])).map(hipsOf);
    expect(z).toBeLessThan(-4);
    expect(Math.hypot(faded[0] - x, faded[2] - z)).toBeLessThan(1e-6);
  });

  test('the last frame of a capture is its own, and not the rest pose', async () => {
    const [last] = await framesOf([{ file: BANDAI }], [194 / 30]);
    expect([last]).toEqual(await framesOf([{ file: BANDAI, clamp: true }], [194 / 30]));
  });

  test.each(['motions/fbx/pab_walk.fbx', 'motions/fbx/pab_run.fbx'])(
    '%s goes straight ahead with matchHeading, alone or after an idle',
    async (file) => {
      for (const before of [[], [IDLE]]) {
        const strips = [...before, { file, start: 2.2, loop: -1, matchHeading: true }];
        const [from, to] = (await framesOf(strips, [4, 20])).map(hipsOf);
        expect(Math.abs(Math.atan2(to[0] - from[0], to[2] - from[2]))).toBeLessThan(Math.PI / 180);
      }
    },
  );
});
