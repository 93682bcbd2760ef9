import { describe, expect, test } from 'vitest';
import { measureQuality } from '../analyze/quality/measure';
import { hasCorpus } from '../testing/corpus';
import { corpusLibrary, projectOf } from '../testing/library';
import { describeFrames } from './frames';
import { loadCharacter } from './load';
import { stripDefaults } from './strip-defaults';

const MODEL = 'models/human-male-vrm1/human_male.vrm';
const BANDAI = 'motions/bvh/bandai_dataset-1_walk_normal_001.bvh';
const IDLE = {
  file: 'models/quaternius-ual/AnimationLibrary_Godot_Standard.gltf',
  clip: 'Idle_Loop',
};

/** What `kasane check` finds in each clip of a file, played with the settings of a new strip. */
async function findingsOf(model, file, settings = {}) {
  const { summary } = await corpusLibrary().load(file);
  const findings = [];
  for (const clip of summary.clips) {
    const strips = [{ file, clip: clip.name, ...stripDefaults(summary, clip), ...settings }];
    const loaded = await loadCharacter(corpusLibrary(), projectOf(model, [{ strips }]));
    findings.push(...measureQuality(loaded.evaluator, loaded.durationSeconds));
  }
  return findings;
}

async function framesOf(strips, times) {
  const project = projectOf(MODEL, [{ strips }]);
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

  test.each([
    BANDAI,
    IDLE.file,
    'models/robot-expressive/RobotExpressive.glb',
    'motions/bvh/mocopi_jump.bvh',
    'motions/bvh/pirouette.bvh',
    'motions/fbx/pab_run.fbx',
    'motions/vmd/wavefile_v2.vmd',
  ])('the body neither slides nor jumps in %s', async (file) => {
    expect((await findingsOf(MODEL, file)).filter(({ wholeBody }) => wholeBody)).toEqual([]);
  });

  test.each([0.5, 1])('a foot that skims in to land is no glide, at speed %d', async (speed) => {
    const model = 'models/cool-loops/cool_loops.vrm';
    for (const file of [IDLE.file, 'motions/vmd/run_H01_f0-24.vmd']) {
      const findings = await findingsOf(model, file, { travel: true, root: 'follow', speed });
      expect(findings.filter(({ wholeBody }) => wholeBody)).toEqual([]);
    }
  });

  test('a run in place whose feet never settle slides by a real distance', async () => {
    const cowboy = 'models/cowboy/model.dae';
    const onBelt = (await findingsOf(cowboy, cowboy)).find(({ fix }) => fix?.kind === 'travel');
    expect(onBelt.metres).toBeGreaterThan(0.03);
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
