import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { FINGERS, roleEntries, SIDES } from '../../rig/roles';
import { fitted, imported, rewrite } from '../../testing/bodies';
import { buildClip, turn } from '../../testing/build';
import { fingerDegrees, limbDegrees, playJoints } from '../../testing/likeness';
import { buildScheme, SCHEMES } from '../../testing/schemes';
import { reflected, withLeaf, withLink } from '../../testing/variants';
import { templateRig } from './template';

/** Each rig is measured at the joints that it was built with, whatever roles it is then given. */

const body = templateRig('normalised', 1);
const TIMES = [0, 0.5, 1];

/** Degrees at 0 s and at 1 s. No two fingers curl alike, so a mix-up shows. */
const TURNS = {
  hips: ['y', 0, 30],
  spine: ['x', -5, 10],
  leftUpperLeg: ['x', 0, -50],
  leftLowerLeg: ['x', 0, 80],
  rightUpperLeg: ['x', -50, 0],
  rightLowerLeg: ['x', 80, 0],
  leftShoulder: ['z', 0, 15],
  leftUpperArm: ['z', -70, 20],
  leftLowerArm: ['y', -20, -90],
  rightUpperArm: ['z', 75, 30],
  rightLowerArm: ['y', 10, 60],
  rightHand: ['x', 0, 40],
  ...Object.fromEntries(
    SIDES.flatMap((side, s) =>
      FINGERS.flatMap((joints, f) =>
        joints.map((joint) => [side + joint, ['z', 0, (s ? 1 : -1) * (10 + 12 * f)]]),
      ),
    ),
  ),
};

/** The motion on a T-posed rig with no rest rotations, whose names may repeat. */
function motionOn(rig) {
  const named = { ...rig, nodes: rig.nodes.map((node, i) => ({ ...node, name: `${i}` })) };
  const keys = roleEntries(rig.roles).flatMap(([role, node]) => {
    const [axis, ...degrees] = TURNS[role] ?? [];
    return axis ? [[`${node}.rotation`, degrees.map((d, time) => [time, turn(axis, d)])]] : [];
  });
  return buildClip(named, Object.fromEntries(keys));
}

const motion = motionOn(body);

/** The worst limb or finger, with `file` as the character and as the source. */
function worstDegrees(file, roles) {
  const character = imported({ ...file.rig, roles: {} });
  const source = imported({ ...file.rig, roles: {} }, [file.clip]);
  const worst = (a, b) =>
    Math.max(...a.flatMap((joints, i) => [limbDegrees(joints, b[i]), fingerDegrees(joints, b[i])]));
  return {
    character: worst(
      playJoints({ ...character, roles }, fitted(motion, body, character), TIMES),
      playJoints(body, motion, TIMES),
    ),
    source: worst(
      playJoints(body, fitted(file.clip, source, body), TIMES),
      playJoints({ ...source, roles, followers: undefined }, file.clip, TIMES),
    ),
  };
}

describe.each(Object.keys(SCHEMES))('a %s rig', (name) => {
  it('has its limbs and fingers within 2°, as a character and as a source', () => {
    const { rig, roles } = buildScheme(SCHEMES[name]);
    const { character, source } = worstDegrees({ rig, clip: motionOn({ ...rig, roles }) }, roles);
    expect(character).toBeLessThan(2);
    expect(source).toBeLessThan(2);
  });
});

const NAMINGS = {
  kept: (name) => name,
  prefixed: (name) => `rig:x_${name}`,
  numbered: (_, node) => `joint${node}`,
  foreign: (_, node) => `кость ${node}`,
  blank: () => '',
};

/** A volume is named for its part more plainly than any joint is. */
const LEAF_NAMES = {
  volume: (role) => role.replace(/(?=[A-Z])/g, '_').toUpperCase(),
  helper: (role) => `${role}_helper`,
  unknown: (_, i) => `extra${i}`,
};

const LIMB_ROLES = roleEntries(body.roles)
  .map(([role]) => role)
  .filter((role) => /^(hips|chest|neck|head)$|(Shoulder|Arm|Hand|Leg|Foot)$/.test(role));

const variation = fc.record({
  scheme: fc.constantFrom('Mixamo', 'Unreal 5', 'Rigify', 'Rokoko', 'Xsens', 'MakeHuman', 'SMPL'),
  naming: fc.constantFrom(...Object.keys(NAMINGS)),
  leaves: fc.array(
    fc.record({
      role: fc.constantFrom(...LIMB_ROLES),
      kind: fc.constantFrom(...Object.keys(LEAF_NAMES)),
      percent: fc.integer({ min: 0, max: 90 }),
    }),
    { maxLength: 16 },
  ),
  splitsPelvis: fc.boolean(),
  side: fc.constantFrom(...SIDES),
  signs: fc.constantFrom([1, 1, 1], [-1, 1, 1], [1, -1, 1], [1, 1, -1], [-1, -1, -1], [-1, -1, 1]),
  unitsPerMetre: fc.constantFrom(1, 100, 1 / 0.0254, 1000, 7),
  axes: fc.constantFrom(turn('x', 0), turn('x', 90), turn('y', 180), turn('y', 90), turn('z', 90)),
  rolled: fc.boolean(),
  droop: fc.integer({ min: 0, max: 80 }),
  bend: fc.integer({ min: 0, max: 40 }),
});

function vary({ scheme, naming, leaves, splitsPelvis, side, signs, droop, bend, ...habits }) {
  const built = buildScheme(SCHEMES[scheme]);
  const { roles } = built;
  let rig = { ...built.rig, roles };
  const tops = SIDES.map((each) => {
    let node = roles[`${each}UpperLeg`];
    while (rig.nodes[node].parent !== roles.hips) node = rig.nodes[node].parent;
    return node;
  });
  if (splitsPelvis) rig = withLink(rig, tops, 'lower');
  for (const [i, { role, kind, percent }] of leaves.entries()) {
    rig = withLeaf(rig, roles[role], LEAF_NAMES[kind](role, i), percent / 100);
  }
  const names = rig.nodes.map(({ name }, node) => NAMINGS[naming](name, node));
  const rename = (any, nameOf) => ({
    ...any,
    nodes: any.nodes.map((node, i) => ({ ...node, name: nameOf(i) })),
  });
  const rest = {
    [roles.leftUpperArm]: turn('z', -droop),
    [roles.rightUpperArm]: turn('z', droop),
    [roles.leftLowerArm]: turn('y', -bend),
    [roles.rightLowerArm]: turn('y', bend),
  };
  let file = rewrite(rename(rig, String), motionOn(rig), { ...habits, rest });
  for (const part of ['Shoulder', 'UpperLeg']) file = reflected(file, roles[side + part], signs);
  return { file: { ...file, rig: rename(file.rig, (node) => names[node]) }, roles };
}

it('keeps limbs and fingers within 2° on a known rig that is changed at random', () => {
  fc.assert(
    fc.property(variation, (changes) => {
      const { file, roles } = vary(changes);
      const { character, source } = worstDegrees(file, roles);
      expect(character).toBeLessThan(2);
      expect(source).toBeLessThan(2);
    }),
    { numRuns: 150 },
  );
}, 120_000);
