import { Quaternion } from 'three';
import { describe, expect, it } from 'vitest';
import { exportTimes, samplePoses } from '../../bake/sample';
import { createNode, createRig } from '../../rig/rig';
import { roleEntries } from '../../rig/roles';
import { type FileConventions, fitted, imported, rewrite } from '../../testing/bodies';
import { buildClip, buildRig, degreesBetween, humanoidRows, turn } from '../../testing/build';
import { between, degreesApart, limbDegrees, playJoints } from '../../testing/likeness';
import { play } from '../../testing/play';
import { buildScheme, SCHEMES } from '../../testing/schemes';
import { interpretRig } from '../humanoid/interpret';
import { retarget } from './retarget';
import { templateRig } from './template';

const then = (...turns) =>
  turns.reduce((all, q) => all.premultiply(new Quaternion(...q)), new Quaternion()).toArray();
const swing = (from, to) => [from, to, from].map((q, i) => [i / 2, q]);
const still = turn('x', 0);

const body = templateRig('normalised', 1);
/** Two steps with a wave, a turn of the forearm and a curl of one finger. */
const motion = buildClip(body, {
  'hips.position': [
    [0, [0, 1, 0]],
    [1, [0.1, 1, 0.8]],
  ],
  'hips.rotation': swing(still, turn('y', 30)),
  'spine.rotation': swing(turn('x', -5), turn('x', 5)),
  'leftUpperLeg.rotation': swing(still, turn('x', -50)),
  'leftLowerLeg.rotation': swing(still, turn('x', 80)),
  'rightUpperLeg.rotation': swing(turn('x', -50), still),
  'rightLowerLeg.rotation': swing(turn('x', 80), still),
  'leftUpperArm.rotation': swing(turn('z', -70), then(turn('x', -60), turn('z', 20))),
  'leftLowerArm.rotation': swing(
    then(turn('x', 20), turn('y', -20)),
    then(turn('x', -20), turn('y', -90)),
  ),
  'rightUpperArm.rotation': swing(turn('z', 75), turn('z', 60)),
  'rightLowerArm.rotation': swing(turn('y', 10), turn('y', 50)),
  'leftIndexProximal.rotation': swing(still, turn('z', -60)),
});
const TIMES = [0, 0.2, 0.5, 0.8, 1];
const expected = playJoints(body, motion, TIMES);

/** The furthest that any joint, down to the fingertips, is from where it should be. */
function worstMetres(rig, clip) {
  const misses = playJoints(rig, clip, TIMES).flatMap((joints, i) =>
    roleEntries(rig.roles).map(([role]) => joints[role].distanceTo(expected[i][role])),
  );
  return Math.max(...misses);
}

const arms = (degrees) => ({
  leftUpperArm: turn('z', -degrees),
  rightUpperArm: turn('z', degrees),
});
const HABITS: [string, FileConventions][] = [
  ['an A-pose', { rest: arms(40) }],
  ['arms down', { rest: arms(90) }],
  [
    'bent elbows',
    { rest: { ...arms(45), leftLowerArm: turn('y', -40), rightLowerArm: turn('y', 40) } },
  ],
  ['palms forwards', { rest: { leftLowerArm: turn('x', -90), rightLowerArm: turn('x', -90) } }],
  ['bone rolls', { rolled: true }],
  ['centimetres', { unitsPerMetre: 100 }],
  ['inches', { unitsPerMetre: 1 / 0.0254 }],
  ['Z up', { axes: turn('x', 90) }],
  ['its back to the front', { axes: turn('y', 180) }],
  ['its side to the front', { axes: turn('y', 90) }],
  ['all at once', { rest: arms(40), rolled: true, unitsPerMetre: 100, axes: turn('x', 90) }],
];

describe('the same body in another file', () => {
  const through = (clip, source, rig) => ({
    ...clip,
    tracks: retarget(clip, source, { rig, settings: {} }),
  });

  it.each(HABITS)('plays a motion from one with %s', (_, habits) => {
    const { rig, clip } = rewrite(body, motion, habits);
    expect(worstMetres(body, through(clip, imported(rig, [clip]), body))).toBeLessThan(0.001);
  });

  it.each(HABITS)('plays a motion on one with %s', (_, habits) => {
    const rig = imported(rewrite(body, motion, habits).rig);
    expect(worstMetres(rig, through(motion, body, rig))).toBeLessThan(0.001);
  });

  it('plays a motion from one with no rest pose at all', () => {
    const { rig, clip } = rewrite(body, motion, { alongX: true, unitsPerMetre: 100 });
    expect(worstMetres(body, through(clip, imported(rig, [clip]), body))).toBeLessThan(0.02);
  });
});

/** A fitted clip as a file would hold it: with finished poses. */
function exported(clip, rig) {
  const evaluator = play(rig, { clip }, [
    { strips: [{ clip: 'clip', root: 'authored' }] },
  ]).evaluator;
  return { ...clip, tracks: samplePoses(evaluator, exportTimes(clip.durationSeconds, clip.fps)) };
}

describe.each(Object.keys(SCHEMES))('a %s rig', (name) => {
  it('plays a motion with its limbs joined, and passes it on', () => {
    const rig = imported(buildScheme(SCHEMES[name]).rig);
    const clip = fitted(motion, body, rig);
    const back = playJoints(body, fitted(exported(clip, rig), rig, body), TIMES);
    for (const [i, joints] of playJoints(rig, clip, TIMES).entries()) {
      expect(limbDegrees(joints, expected[i])).toBeLessThan(0.1);
      expect(limbDegrees(back[i], expected[i])).toBeLessThan(0.1);
      for (const role of ['head', 'leftHand', 'rightFoot']) {
        expect(joints[role].distanceTo(expected[i][role]), role).toBeLessThan(0.02);
        expect(back[i][role].distanceTo(expected[i][role]), role).toBeLessThan(0.02);
      }
    }
  });
});

describe('retargeting', () => {
  const plain = buildRig(humanoidRows());
  const trackOf = (clip, rig, role, channel = 'rotation') =>
    clip.tracks.find((track) => track.target === rig.roles[role] && track.channel === channel);

  it('keeps the last frame', () => {
    const keys = [0, 45, 90].map((degrees, time) => [time, turn('y', degrees)]);
    const clip = fitted(buildClip(plain, { 'leftUpperArm.rotation': keys }), plain, body);
    const { times, values } = trackOf(clip, body, 'leftUpperArm');
    expect([clip.durationSeconds, times.length]).toEqual([2, 61]);
    expect(degreesBetween(values.slice(-4), turn('y', 90))).toBeLessThan(1e-3);
  });

  it.each([
    [0.5, [0.1, 0.45, 0]],
    [2, [0.4, 1.8, 0]],
  ])('scales the hips to a rig %d times the size, by bone and by role', (size, hips) => {
    const clip = buildClip(plain, { 'hips.position': [[0, [0.2, 0.9, 0]]] });
    const rig = buildRig(humanoidRows(size));
    const byRole = { tracks: retarget(clip, plain, { rig, settings: {} }) };
    for (const result of [fitted(clip, plain, rig), byRole]) {
      expect([...trackOf(result, rig, 'hips', 'position').values]).toEqual(
        hips.map((value) => expect.closeTo(value, 5)),
      );
    }
  });

  it('tells apart names that three.js would make the same', () => {
    const rows = [
      ['spine.001', null, [0, 1, 0]],
      ['spine001', 'spine.001', [0, 1, 0]],
    ];
    const [source, rig] = [
      buildRig(rows),
      buildRig([['lamp', null, [0, 0, 0]], ...rows.toReversed()]),
    ];
    const { tracks } = fitted(
      buildClip(source, { 'spine.001.rotation': [[0, turn('x', 30)]] }),
      source,
      rig,
    );
    expect(tracks.map(({ target }) => rig.nodes[target].name)).toEqual(['spine.001']);
    expect(degreesBetween(tracks[0].values, turn('x', 30))).toBeLessThan(1e-3);
  });

  it("reads a normalised clip's Spine1 as Mixamo's, on a rig whose Spine1 is lower", () => {
    const nodes = ['Spine1', 'LeftArm', 'LeftForeArm', 'RightArm', 'RightForeArm'].map((name) =>
      createNode(`Normalized_mixamorig${name}`, -1),
    );
    const bare = imported(createRig(nodes, { kind: 'names' }));
    const bow = buildClip(bare, { 'Normalized_mixamorigSpine1.rotation': [[0, turn('x', 30)]] });
    const rig = imported(buildScheme(SCHEMES.Biped.map((l) => l.replaceAll('Bip001 ', ''))).rig);
    const { tracks } = fitted(bow, bare, rig);
    expect(tracks.map(({ target }) => rig.nodes[target].name)).toEqual(['Spine2']);
  });

  it('keys only what the motion keys', () => {
    const wave = buildClip(plain, { 'leftLowerArm.rotation': [[0, turn('y', -40)]] });
    expect(fitted(wave, plain, body).tracks.map(({ target }) => target)).toEqual([
      body.roles.leftLowerArm,
    ]);
  });

  it('passes the turn of a bone that the character lacks to the bones below it', () => {
    const shrug = buildClip(body, {
      'upperChest.rotation': [[0, turn('z', 10)]],
      'leftShoulder.rotation': [[0, turn('z', 20)]],
    });
    const [joints] = playJoints(plain, fitted(shrug, body, plain), [0]);
    const { x, y } = between(joints, 'leftUpperArm', 'leftHand');
    expect((Math.atan2(y, x) * 180) / Math.PI).toBeCloseTo(30, 3);
  });

  it('spreads twist over bones that hang beside the arm', () => {
    const rig = buildRig([
      ...humanoidRows(),
      ['upperarm_twist', 'leftUpperArm', [0.075, 0, 0]],
      ['forearm_twist_1', 'leftLowerArm', [0.125, 0, 0]],
      ['forearm_twist_2', 'forearm_twist_1', [0.0625, 0, 0]],
    ]);
    const wring = buildClip(body, {
      'leftUpperArm.rotation': [[0, turn('x', 40)]],
      'leftLowerArm.rotation': [[0, still]],
      'leftHand.rotation': [[0, turn('x', 80)]],
    });
    const { tracks } = fitted(wring, body, rig);
    const degrees = { upperarm_twist: -30, forearm_twist_1: 40, forearm_twist_2: 20 };
    for (const [name, expected] of Object.entries(degrees)) {
      const { values } = tracks.find(({ target }) => rig.nodes[target].name === name);
      expect(degreesBetween(values, turn('x', expected)), name).toBeLessThan(1e-3);
    }
  });

  it("spreads twist over a thigh, and over Biped's links beside the forearm", () => {
    const rig = buildRig([
      ...humanoidRows(),
      ['thigh_twist', 'leftUpperLeg', [0, -0.1125, 0]],
      ['ForeTwist', 'leftUpperArm', [0.3, 0, 0]],
      ['ForeTwist1', 'ForeTwist', [0.125, 0, 0]],
    ]);
    const wring = buildClip(body, {
      'leftUpperLeg.rotation': [[0, turn('y', 40)]],
      'leftUpperArm.rotation': [[0, still]],
      'leftLowerArm.rotation': [[0, turn('y', -90)]],
      'leftHand.rotation': [[0, turn('x', 80)]],
    });
    const { tracks } = fitted(wring, body, rig);
    const turns = {
      thigh_twist: turn('y', -30),
      ForeTwist: turn('y', -90),
      ForeTwist1: turn('x', 40),
    };
    for (const [name, expected] of Object.entries(turns)) {
      const own = tracks.filter(({ target }) => rig.nodes[target].name === name);
      expect(own).toHaveLength(1);
      expect(degreesBetween(own[0].values, expected), name).toBeLessThan(1e-3);
    }
  });

  it('does not take a collider on a fingerless hand for the way that it points', () => {
    const collider = createNode('', plain.roles.leftHand, { position: [0, -1.4, 0.1] });
    const rig = createRig([...plain.nodes, collider], { roles: plain.roles, bones: plain.bones });
    const clip = fitted(buildClip(body, { 'leftHand.rotation': [[0, still]] }), body, rig);
    expect(degreesBetween(trackOf(clip, rig, 'leftHand').values)).toBeLessThan(1e-3);
  });
});

describe('corrections to a file', () => {
  const stated = { unit: false, up: false, roles: false };
  const read = ({ rig, clip }, settings) =>
    interpretRig({ rig, clips: [clip], stated, isCharacter: false }, settings);

  it('reports what was guessed', () => {
    const file = rewrite(body, motion, { rest: arms(40), unitsPerMetre: 100, axes: turn('x', 90) });
    expect(read(file, {}).assumptions).toEqual({
      metresPerUnit: { value: 0.01, basis: 'guessed' },
      up: { value: '+z', basis: 'guessed' },
      facing: { value: '-y', basis: 'guessed' },
      rest: { value: 'aPose', basis: 'guessed' },
      roles: { value: 'names', basis: 'guessed' },
    });
  });

  it('metresPerUnit sets the size', () => {
    const file = rewrite(body, motion, { unitsPerMetre: 100 });
    const { rig, assumptions } = read(file, { metresPerUnit: 0.02 });
    expect(playJoints(rig, file.clip, [0])[0].hips.y).toBeCloseTo(2, 5);
    expect(assumptions.metresPerUnit).toEqual({ value: 0.02, basis: 'overridden' });
  });

  it('up lays down a body that was guessed to stand', () => {
    const file = rewrite(body, motion, { axes: turn('x', 90) });
    const [joints] = playJoints(body, fitted(file.clip, read(file, { up: 'y' }).rig, body), [0]);
    expect(between(joints, 'hips', 'head').normalize().z).toBeGreaterThan(0.99);
  });

  it('rest: firstFrame measures from the first frame', () => {
    const file = rewrite(body, motion, { rest: { head: turn('x', 25) } });
    file.clip = rewrite(body, buildClip(body, { 'spine.rotation': swing(still, still) }), {}).clip;
    const nod = (settings) => {
      const rig = read(file, settings).rig;
      const tracks = retarget(file.clip, rig, { rig: body, settings: {} });
      return degreesBetween(tracks.find(({ target }) => target === body.roles.head).values);
    };
    expect(nod({})).toBeCloseTo(25, 2);
    expect(nod({ rest: 'firstFrame' })).toBeCloseTo(0, 2);
  });

  it('bones moves a role by name or number, removes one, and warns of a wrong name', () => {
    const { roles } = body;
    const bones = { chest: 'upperChest', neck: roles.head + 1, leftToes: null, jaw: 'chin' };
    const { rig, warnings } = read(rewrite(body, motion, {}), { bones });
    expect(rig.roles).toMatchObject({ chest: roles.upperChest, neck: roles.head, jaw: roles.jaw });
    for (const gone of ['upperChest', 'head', 'leftToes']) expect(rig.roles[gone]).toBeUndefined();
    expect(warnings.map(({ code }) => code)).toEqual(['bone-map-unknown']);
  });

  it.each([
    ['another skeleton', () => buildRig(humanoidRows())],
    ['a copy of the same skeleton', () => structuredClone(body)],
  ])('armSpacing lifts both arms of %s, and nothing else', (_, create) => {
    const rig = create();
    const hanging = buildClip(body, {
      'leftUpperArm.rotation': [[0, turn('z', -90)]],
      'rightUpperArm.rotation': [[0, turn('z', 90)]],
    });
    const [joints] = playJoints(rig, fitted(hanging, body, rig, { armSpacing: 12 }), [0]);
    const leg = between(joints, 'leftUpperLeg', 'leftFoot');
    const [left, right] = ['left', 'right'].map((s) => between(joints, `${s}UpperArm`, `${s}Hand`));
    expect([degreesApart(left, leg), degreesApart(right, leg)]).toEqual([
      expect.closeTo(12, 3),
      expect.closeTo(12, 3),
    ]);
    expect(left.x).toBeGreaterThan(0);
    expect(right.x).toBeLessThan(0);
  });
});
