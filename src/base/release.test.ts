import { expect, test } from 'vitest';
import { bindClip } from '../bind/bind';
import { buildClip, buildRig, degreesBetween, turn } from '../testing/build';
import { releaseArrays } from './release';

const large = () => new Float32Array(2 ** 20);

test('only large arrays that nothing kept shares are emptied', () => {
  const [spent, shared, small] = [large(), large(), new Float32Array(8)];
  releaseArrays([spent, spent, shared, small], [shared.subarray(4, 8)]);
  expect([spent.length, shared.length, small.length]).toEqual([0, 2 ** 20, 8]);
});

test.each([{}, { smooth: 0.02 }])('binding a long clip with %j leaves it whole', (settings) => {
  const rig = buildRig([
    ['hips', null, [0, 1, 0]],
    ['tail', 'hips', [0, 0, -1]],
  ]);
  const count = 2 ** 18;
  const short = buildClip(rig, { 'tail.rotation': [[0, turn('x', 0)]] });
  const values = large();
  const [first, rest] = [turn('x', 0), turn('x', 40)];
  for (let key = 0; key < count; key++) values.set(key < 100 ? first : rest, 4 * key);
  const times = Float64Array.from({ length: count }, (_, key) => key / 120);
  const clip = {
    ...short,
    durationSeconds: times[count - 1],
    tracks: [{ ...short.tracks[0], times, values }],
  };
  const own = { rig, settings: {} };
  const options = { smooth: 0, matchHeading: false, ...settings };
  const { keys } = bindClip(clip, own, own, options).clip.channels.rotation;
  expect(values.length).toBe(4 * count);
  expect(degreesBetween(keys.subarray(4000, 4004))).toBeCloseTo(40, 3);
});
