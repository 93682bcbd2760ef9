import { describe, expect, it } from 'vitest';
import type { Clip } from '../rig/clip';
import { createPose } from '../rig/pose';
import type { Rig, RigNode } from '../rig/rig';
import { compileCharacter } from '../runtime/evaluator';
import { standardMmdRig } from '../solve/mmd/standard';
import { type BoneRow, buildClip, buildRig, humanoidRows, nodeNamed } from '../testing/build';
import { buildWalk } from '../testing/gait';
import { projectOf } from '../testing/library';
import { bindClip } from './bind';

/** Rigs that real files have and no body does, through every step from binding to finishing. */

const RANGE = { inputDegrees: 0, output: 10 };
const [CHARACTER] = projectOf('model', [
  {
    strips: [
      { fitBody: true, plantFeet: true, mirror: true, smooth: 0.1 },
      {
        fitBody: true,
        plantFeet: true,
        start: 0.6,
        blend: 'inertial',
        root: 'offset',
        matchHeading: true,
      },
    ],
  },
  { mode: 'additive', space: 'model', strips: [{ seam: 0.2 }] },
]).characters;

function humanoid(names = /^$/, change: Partial<RigNode> = {}): Rig {
  const [, ...body] = humanoidRows();
  const rows: BoneRow[] = [
    ['hips', 'armature', [0, 1, 0]],
    ...body,
    ['leftEye', 'head', [0.03, 0.05, 0.05]],
    ['twist', 'leftLowerArm', [0.1, 0, 0]],
    ['armature', null, [0, 0, 0]],
  ];
  const rig = buildRig(rows);
  const [node, source] = [nodeNamed(rig, 'twist'), nodeNamed(rig, 'leftHand')];
  rig.vrm = {
    version: 1,
    lookAt: { type: 'bone', inner: RANGE, outer: RANGE, down: RANGE, up: RANGE },
    constraints: (['aim', 'roll'] as const).map((kind) => ({
      kind,
      node,
      source,
      weight: 0.5,
      axis: [1, 0, 0],
    })),
    springs: [],
    colliders: [],
  };
  for (const each of rig.nodes) if (names.test(each.name)) Object.assign(each, change);
  return rig;
}

const WALK = buildWalk({ travelMetres: 0.5 });
WALK.tracks.push(
  ...buildClip(humanoid(), {
    '.gaze': [[0, [0.3, 0.2]]],
    'spine.position': [[0, [0, 0.2, 0]]],
    'hips.scale': [
      [0, [1, 1, 1]],
      [1, [0, -1, 1]],
    ],
  }).tracks,
);

function expectSoundPoses(clip: Clip, source: Rig, target: Rig): void {
  const [from, to] = [source, target].map((rig) => ({ rig, settings: {} }));
  const { poseAt } = compileCharacter(CHARACTER, target, (s) => bindClip(clip, from, to, s).clip);
  const pose = createPose(target);
  for (const time of [0.3, 0.8, 1]) {
    poseAt(pose, time);
    expect(pose.values.every(Number.isFinite), `at ${time} s`).toBe(true);
    const lengths = target.order.map((n) => Math.hypot(...pose.rotations.slice(4 * n, 4 * n + 4)));
    expect(Math.max(...lengths.map((length) => Math.abs(length - 1)))).toBeLessThan(1e-4);
  }
}

describe.each<[string, RegExp, Partial<RigNode>]>([
  ['legs of no length', /LowerLeg|Foot|Toes/, { position: [0, 0, 0] }],
  ['arms of no length', /LowerArm|Hand/, { position: [0, 0, 0] }],
  ['no length at all', /./, { position: [0, 0, 0] }],
  ['a top node of zero scale', /armature/, { scale: [0, 0, 0] }],
  ['flattened hips', /hips/, { scale: [1, 0, 1] }],
  ['a leg turned inside out', /leftUpperLeg/, { scale: [-1, -1, -1] }],
  ['one name for every bone', /./, { name: 'bone' }],
])('a rig with %s', (_, names, change) => {
  const odd = humanoid(names, change);
  const plain = { ...humanoid(), vrm: undefined };

  it('plays its own clip', () => expectSoundPoses(WALK, odd, odd));
  it('plays another’s', () => expectSoundPoses(WALK, plain, odd));
  it('lends its clip to an MMD model', () => expectSoundPoses(WALK, odd, standardMmdRig()));
  it('plays by name, with no roles', () => {
    expectSoundPoses(WALK, change.name ? { ...odd } : plain, { ...odd, roles: {} });
  });
});

it('an MMD model plays with bones of no length that append and aim at themselves', () => {
  const model = standardMmdRig();
  const append = { ratio: 2, rotation: true, position: true, local: true };
  for (const [node, bone] of model.mmd?.bones.entries() ?? []) {
    model.nodes[node].position = [0, 0, 0];
    if (node % 7 === 0) bone.append = { ...append, source: node };
    if (node % 11 === 0)
      bone.ik = { effector: node, links: [{ node }], iterations: 9, stepRadians: 1 };
  }
  const names = buildRig([['左足ＩＫ', null, [0, 0, 0]]]);
  const step = buildClip(names, {
    '左足ＩＫ.position': [
      [0, [0, 0, 0]],
      [1, [0, 1, 1]],
    ],
  });
  expectSoundPoses(step, { ...names, kind: 'mmdNames' }, model);
  expectSoundPoses(WALK, humanoid(), model);
});
