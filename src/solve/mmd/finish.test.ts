import { describe, expect, it } from 'vitest';
import { createPose } from '../../rig/pose';
import { buildClip, degreesBetween, type KeysByTrack, turn } from '../../testing/build';
import { distance, type MmdSnapshot, playMmd, pmxRig, solveVmd } from '../../testing/mmd-play';
import { legBones, type PmxBone, type PmxFixture } from '../../testing/mmd-pmx';
import { createMmdFinisher } from './finish';

/** Finishes right-handed keys, as a motion of another format would leave them. */
async function finish(model: PmxFixture, keys: KeysByTrack): Promise<MmdSnapshot> {
  const rig = await pmxRig(model);
  return playMmd(rig, buildClip(rig, keys))(0);
}

function expectTurn(actual: number[], expected: number[]): void {
  expect(degreesBetween(actual, expected)).toBeLessThan(1e-3);
}

describe('append', () => {
  const keys: KeysByTrack = { 'a.rotation': [[0, turn('y', 40)]] };

  it.each([0.5, -1, 2.5])('scales a rotation by %d', async (ratio) => {
    const bones = [{ name: 'a' }, { name: 'b', append: { source: 'a', ratio } }];
    expectTurn((await finish({ bones }, keys)).rotation('b'), turn('y', 40 * ratio));
  });

  it('goes by layer before index, passing on the append of its source', async () => {
    const bones = (layer: number): PmxBone[] => [
      { name: 'a' },
      { name: 'c', layer, append: { source: 'b', ratio: 0.5 } },
      { name: 'b', append: { source: 'a', ratio: 0.5 } },
    ];
    expectTurn((await finish({ bones: bones(1) }, keys)).rotation('c'), turn('y', 10));
    expectTurn((await finish({ bones: bones(0) }, keys)).rotation('c'), turn('y', 0));
  });

  it('takes what the source inherits only when it is local', async () => {
    const bones: PmxBone[] = [
      { name: 'a' },
      { name: 'b', parent: 'a', position: [1, 0, 0] },
      { name: 'own', append: { source: 'b', ratio: 1, flags: 0x300 } },
      { name: 'local', append: { source: 'b', ratio: 1, flags: 0x380 } },
    ];
    const frame = await finish(
      { bones },
      { 'a.rotation': [[0, turn('z', 90)]], 'b.position': [[0, [3, 0, 0]]] },
    );
    expectTurn(frame.rotation('own'), turn('z', 0));
    expectTurn(frame.rotation('local'), turn('z', 90));
    expect(distance(frame.position('own'), [2, 0, 0])).toBeLessThan(1e-5);
    expect(distance(frame.position('local'), [-1, 3, 0])).toBeLessThan(1e-5);
  });

  it('multiplies morph, keyed and append in that order', async () => {
    const frame = await finish(
      {
        bones: [{ name: 'a' }, { name: 'b', append: { source: 'a', ratio: 1 } }],
        morphs: [{ name: 'm', kind: 2, items: [[1, [2, 0, 0, ...turn('z', 120)]]] }],
      },
      {
        'a.rotation': [[0, turn('y', 90)]],
        'b.rotation': [[0, turn('x', 90)]],
        'm.morph': [[0, 0.75]],
      },
    );
    expectTurn(frame.rotation('b'), [0, Math.SQRT1_2, Math.SQRT1_2, 0]);
    expect(distance(frame.position('b'), [1.5, 0, 0])).toBeLessThan(1e-5);
  });

  it('lets an after-physics bone see what physics did', async () => {
    const follower = { name: 'b', afterPhysics: true, append: { source: 'a', ratio: 1 } };
    const rig = await pmxRig({ bones: [follower, { name: 'a' }] });
    const pose = createPose(rig);
    const finisher = createMmdFinisher(rig);
    finisher.beforePhysics(pose);
    pose.rotations.set(turn('x', 25), 4);
    finisher.afterPhysics(pose);
    expectTurn([...pose.rotations.subarray(0, 4)], turn('x', 25));
  });
});

describe('IK after blending', () => {
  const withHelper = (parent: string): PmxBone[] => [
    ...legBones(),
    { name: '肘', parent, position: [0, 12, 0] },
    { name: 'strap', parent: '下半身', position: [0, 12, 0] },
    { name: 'tip', parent: 'strap', position: [0, 14, 0] },
    {
      name: 'goal',
      parent: '肘',
      position: [0, 14, 0],
      ik: { effector: 'tip', links: [['strap']] },
    },
  ];

  it('never pins a leg, and moves its D bone', async () => {
    const frame = await finish({ bones: legBones() }, { '左足.rotation': [[0, turn('x', 30)]] });
    expectTurn(frame.rotation('左足'), turn('x', 30));
    expectTurn(frame.rotation('左足D'), turn('x', 30));
  });

  it('solves a goal that hangs from the body, and no other', async () => {
    const keys: KeysByTrack = { '肘.rotation': [[0, turn('z', 30)]] };
    expectTurn(
      (await finish({ bones: withHelper('上半身') }, keys)).rotation('strap'),
      turn('z', 30),
    );
    expectTurn(
      (await finish({ bones: withHelper('全ての親') }, keys)).rotation('strap'),
      turn('z', 0),
    );
  });

  it('leaves a helper alone while the motion has it off', async () => {
    const rig = await pmxRig({ bones: withHelper('上半身') });
    const { clip } = solveVmd(rig, {
      bones: [{ name: '上半身', rotation: turn('z', 30) }],
      ik: [[2, { goal: false }]],
    });
    const play = playMmd(rig, clip);
    expectTurn(play(1).rotation('strap'), turn('z', 30));
    expectTurn(play(2).rotation('strap'), turn('z', 0));
  });
});
