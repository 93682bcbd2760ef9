import { expect, test } from 'vitest';
import { createCharacter, createLayer, createStrip } from '../project/create';
import type { Clip } from '../rig/clip';
import { createPose } from '../rig/pose';
import { compileCharacter } from '../runtime/evaluator';
import { type BoneRow, buildRig, degreesBetween, humanoidRows, turn } from '../testing/build';
import { bindClip } from './bind';

const tRig = buildRig(humanoidRows());
/** Its arms rest 45° down. */
const aRig = buildRig(
  humanoidRows().map(([name, parent, [x, y, z]]): BoneRow => {
    const drops = /LowerArm|Hand/.test(name);
    return [name, parent, [x, drops ? -Math.abs(x) : y, z]];
  }),
);
const ARM = tRig.nodes.findIndex(({ name }) => name === 'leftUpperArm');

test.each([
  ['additive', 0, 0],
  ['additive', 30, 30],
  ['override', 30, -15],
] as const)('%s: a pose that lifts an A arm by %d° turns a T arm by %d°', (mode, lift, turned) => {
  const [times, values] = [Float64Array.of(0), Float32Array.from(turn('z', lift))];
  const single: Clip = {
    name: '',
    durationSeconds: 0,
    fps: 30,
    tracks: [{ channel: 'rotation', target: ARM, times, values, interpolation: 'linear' }],
  };
  const [source, target] = [aRig, tRig].map((rig) => ({ rig, settings: {} }));
  const { clip } = bindClip(single, source, target, { ik: true });
  const layers = [createLayer(1, { mode, strips: [createStrip(2, {})] })];
  const pose = createPose(tRig);
  compileCharacter(createCharacter('t', { layers }), tRig, () => clip).poseAt(pose, 0.5);
  expect(degreesBetween(pose.rotations.subarray(4 * ARM), turn('z', turned))).toBeLessThan(0.01);
});
