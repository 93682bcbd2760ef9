import { describe, expect, it } from 'vitest';
import { createNode, createRig } from '../../rig/rig';
import { buildClip, turn } from '../../testing/build';
import { buildScheme, mixamo, SCHEMES } from '../../testing/schemes';
import { interpretRig } from './interpret';

const { rig: plain, roles } = buildScheme(mixamo(''));
const stated = { unit: true, up: true, roles: false };

function read(rig, { keys, settings = {}, skinning } = {}) {
  const clips = keys ? [buildClip(rig, keys)] : [];
  const found = interpretRig({ rig, clips, stated, isCharacter: !keys, skinning }, settings);
  return { ...found, said: found.warnings.map(({ message }) => message) };
}

const changed = (change) => createRig(plain.nodes.map((node) => ({ ...node, ...change(node) })));
const otherSide = (name) => name.replace(/Left|Right/, (s) => (s === 'Left' ? 'Right' : 'Left'));
const bending = (bone, axis, left, right) => ({
  [`Left${bone}.rotation`]: [[0, turn(axis, left)]],
  [`Right${bone}.rotation`]: [[0, turn(axis, right)]],
});

it.each(Object.keys(SCHEMES))('finds nothing wrong with a %s rig', (name) => {
  expect(read(buildScheme(SCHEMES[name]).rig).said).toEqual([]);
});

describe('the next best reading', () => {
  it.each([
    ['every bone', /./],
    ['the legs', /Leg|Foot|Toe/],
    ['the arms', /Shoulder|Arm|Hand/],
  ])('swaps the sides where %s had the wrong ones', (_, wrong) => {
    const found = read(changed(({ name }) => (wrong.test(name) ? { name: otherSide(name) } : {})));
    expect(found.rig.roles).toEqual(roles);
    expect(found.assumptions.facing.value).toBe('+z');
    expect(found.warnings.map(({ code }) => code)).toEqual(['sides-swapped']);
  });

  it('swaps the sides of a body that is reflected as a whole', () => {
    const found = read(changed(({ parent }) => (parent < 0 ? { scale: [-1, 1, 1] } : {})));
    expect(found.rig.roles.leftHand).toBe(roles.rightHand);
    expect(found.assumptions.facing.value).toBe('+z');
  });

  it('goes by shape where names put the knees at the hips', () => {
    const { rig, roles: right } = buildScheme([
      '> Hips=hips > Spine=spine > Neck=neck > Head=head',
      'Hips > Thigh{L} > Knee{L}=UpperLeg > Lower{L}=LowerLeg > Foot{L}=Foot > Toe{L}=Toes',
      'Spine > Arm{L}=UpperArm > Forearm{L}=LowerArm > Hand{L}=Hand',
    ]);
    const found = read(rig);
    expect(found.rig.roles).toEqual(right);
    expect([found.assumptions.roles.value, ...found.said]).toEqual(['shape']);
  });

  it('takes the arm that moves the mesh, and not a better named copy', () => {
    const { rig, roles: right } = buildScheme([
      '> Hips=hips > Spine=spine > Neck=neck > Head=head',
      'Hips > Thigh{L}=UpperLeg > Shin{L}=LowerLeg > Foot{L}=Foot > Toe{L}=Toes',
      'Spine > Arm{L}=UpperArm > Forearm{L}=LowerArm > Hand{L}=Hand',
      'Spine > skinArm{L}=UpperArm > skinForearm{L}=LowerArm > skinHand{L}=Hand',
    ]);
    const skinning = new Map(Object.values(right).map((node) => [node, new Map()]));
    expect(read(rig, { skinning }).rig.roles).toEqual(right);
  });

  it('stands a character on the floor, if it rests with its hips there', () => {
    const found = read(changed(({ parent }) => (parent < 0 ? { position: [0, 0, 0] } : {})));
    // A leg of 0.84 m, on an ankle 0.08 m above its toes.
    expect(found.rig.stance.pelvis[1]).toBeCloseTo(0.92, 5);
    expect(found.said).toEqual([]);
  });
});

describe('where no reading passes', () => {
  it.each([
    ['knees bend backwards', plain, { keys: bending('Leg', 'x', -60, -60) }],
    ['elbows bend backwards', plain, { keys: bending('ForeArm', 'y', 60, -60) }],
    [
      'toes point backwards',
      changed(({ name }) => (name.endsWith('ToeBase') ? { position: [0, -0.08, -0.13] } : {})),
      { keys: bending('Leg', 'x', 60, 60) },
    ],
    ['not on the floor', changed(({ parent }) => (parent < 0 ? { position: [0, 3, 0] } : {})), {}],
  ])('it keeps the names, and says "%s"', (words, rig, file) => {
    const found = read(rig, file);
    expect(found.rig.roles).toEqual(roles);
    expect(found.said).toEqual([expect.stringContaining(words)]);
  });

  it("checks the user's bone map too, and leaves it as it is", () => {
    const bones = { leftUpperLeg: 'RightUpLeg', rightUpperLeg: 'LeftUpLeg' };
    const found = read(plain, { settings: { bones } });
    expect(found.rig.roles.leftUpperLeg).toBe(roles.rightUpperLeg);
    expect(found.said).toContainEqual(expect.stringContaining('left and right may be mixed up'));
  });
});

it('gives no finger role to a prop or a sleeve on the hand', () => {
  const count = plain.nodes.length;
  const sword = [
    createNode('Sword', roles.leftHand, { position: [0.05, -0.02, 0] }),
    createNode('Blade', count, { position: [0, 0, 0.8] }),
  ];
  expect(read(createRig([...plain.nodes, ...sword])).rig.roles).toEqual(roles);
});
