import { expect, test } from 'vitest';
import { packClip } from '../bind/pack/pack';
import { restoreProject } from '../project/restore';
import { createPose } from '../rig/pose';
import { compileCharacter } from '../runtime/evaluator';
import { buildClip, degreesBetween, nodeNamed, turn } from '../testing/build';
import { pmxRig } from '../testing/mmd-play';
import { legBones } from '../testing/mmd-pmx';

const ik = { effector: 'tip', links: [['strap']] };
const rig = await pmxRig({
  bones: [
    ...legBones(),
    { name: 'strap', parent: '下半身', position: [0, 12, 0] },
    { name: 'tip', parent: 'strap', position: [0, 14, 0] },
    { name: 'goal', parent: '下半身', position: [0, 14, 0], ik },
  ],
});
const [strap, goal] = ['strap', 'goal'].map((name) => nodeNamed(rig, name));
const holding = (track, value) =>
  packClip(rig, buildClip(rig, { [track]: [0, 4].map((time) => [time, value]) }));
const clips = {
  baked: { ...holding('strap.rotation', turn('z', 30)), solvedGoals: [goal] },
  goal: holding('goal.position', rig.nodes[goal].position),
  other: holding('上半身.rotation', turn('x', 10)),
};
const BAKED = { clip: 'baked' };

/** The strap's angle. Its IK holds it at 0. */
function strapDegrees(layers, time) {
  const [character] = restoreProject({
    kasane: 1,
    characters: [{ model: 'a', layers }],
  }).characters;
  const pose = createPose(rig);
  compileCharacter(character, rig, ({ clip }) => clips[clip]).poseAt(pose, time);
  return degreesBetween([...pose.rotations.subarray(4 * strap, 4 * strap + 4)], turn('z', 0));
}

test('a baked chain is left alone from half way through its fade', () => {
  const layers = [{ strips: [{ ...BAKED, fadeIn: 3 }] }];
  expect(strapDegrees(layers, 1)).toBeCloseTo(0, 0);
  expect(strapDegrees(layers, 2)).toBeCloseTo(20, 0);
});

test('a strip inside that does not move the goal leaves it baked', () => {
  const strips = [BAKED, { clip: 'other', start: 1, out: 1 }];
  expect(strapDegrees([{ strips }], 1.5)).toBeCloseTo(30, 0);
});

test('a layer above leaves it baked, whatever that layer plays later', () => {
  for (const later of [[], [{ ...BAKED, start: 10 }]]) {
    const layers = [{ strips: [BAKED] }, { strips: [{ clip: 'goal' }, ...later] }];
    expect(strapDegrees(layers, 1)).toBeCloseTo(30, 0);
  }
});
