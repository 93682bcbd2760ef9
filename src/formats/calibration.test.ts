import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { buildClip, buildRig, humanoidRows, turn } from '../testing/build';
import { corpusPath, hasCorpus } from '../testing/corpus';
import { markCalibration } from './calibration';
import { readAsset } from './table';

const rig = buildRig(humanoidRows());
const everyFrame = (values) => values.map((value, frame) => [frame / 30, value]);

function startFrame(keys) {
  const clip = buildClip(rig, keys);
  const warnings = markCalibration({ rig, clips: [clip] });
  expect(warnings).toHaveLength(clip.calibrationSeconds ? 1 : 0);
  return Math.round(30 * (clip.calibrationSeconds ?? 0));
}

test.each([
  ['a leap from rest', [0, 120, 121, 122, 123, 124, 125], 1],
  ['a leap that a filter has smeared', [0, 60, 100, 125, 126, 127, 128, 129], 3],
  ['a rest pose that is written three times', [0, 0, 0, 120, 121, 122, 123, 124, 125], 3],
  ['steady fast motion', [0, 100, 200, 300, 400, 500, 600, 700], 0],
  ['motion with every frame doubled', [0, 100, 100, 200, 200, 300, 300, 400], 0],
  ['a quick move between two poses', [-70, -10, 30, 55, 56, 57, 58, 59], 0],
  ['a quick move into a pose that is held', [0, 40, 80, 120, 120, 120, 120, 120], 0],
  ['poses that are each held', [0, 0, 0, 120, 120, 120, 120, 120, 120], 0],
  ['a small twitch', [0, 20, 20, 20, 20, 20, 20], 0],
])('finds where the real motion starts after %s', (_, degrees, frame) => {
  const keys = everyFrame(degrees.map((each) => turn('x', each)));
  expect(startFrame({ 'spine.rotation': keys })).toBe(frame);
});

test('a quick move between sparse keys is motion, but a jump within one frame is not', () => {
  const keys = (frame) => [
    [0, turn('x', 0)],
    [frame / 30, turn('x', 120)],
    [2, turn('x', 150)],
  ];
  expect(startFrame({ 'spine.rotation': keys(4) })).toBe(0);
  expect(startFrame({ 'spine.rotation': keys(1) })).toBe(1);
});

test('finds a first frame that differs only in standing at the origin', () => {
  const walk = (...places) => ({ 'hips.position': everyFrame(places.map((z) => [0, 1, z])) });
  expect(startFrame(walk(0, 1.5, 1.54, 1.58, 1.62, 1.66, 1.7))).toBe(1);
  expect(startFrame(walk(0, 0.3, 0.6, 0.9, 1.2, 1.5, 1.8))).toBe(0);
});

describe.skipIf(!hasCorpus)('real files', () => {
  test.each([
    ['motions/bvh/cmu_12_01_walk.bvh', 1 / 120],
    ['motions/bvh/mocopi_jump.bvh', 1 / 60],
    ['motions/bvh/perfume_A_test.bvh', 1 / 40],
    ['motions/bvh/pirouette.bvh', 4 / 120],
    ['motions/fbx/cmu_91_50.fbx', 1 / 30],
    ['motions/fbx/unitychan_RUN00_F.fbx', 1 / 30],
    ['motions/bvh/bandai_dataset-1_walk_normal_001.bvh', 0],
    ['motions/fbx/pab_run.fbx', 0],
    ['motions/vmd/wavefile_v2.vmd', 0],
    ['models/fox/fox-animations.glb', 0],
    ['models/robot-expressive/RobotExpressive.glb', 0],
  ])('%s starts at %d s', async (path, seconds) => {
    const { clips } = await readAsset(readFileSync(corpusPath(path)), path);
    for (const clip of clips) expect(clip.calibrationSeconds ?? 0).toBeCloseTo(seconds, 9);
  });
});
