import { describe, expect, it } from 'vitest';
import type { Vec3 } from '../../rig/math';
import { createNode, createRig, type Rig } from '../../rig/rig';
import { type Roles, roleEntries } from '../../rig/roles';
import { buildRig } from '../../testing/build';
import { hasCorpus } from '../../testing/corpus';
import { corpusLibrary } from '../../testing/library';
import { MODELS, MOTIONS } from '../../testing/matrix';
import { buildScheme, mixamo, SCHEMES } from '../../testing/schemes';
import { findRoles } from './find-roles';

const namesOf = (rig: Rig, roles: Roles, wanted = /./) =>
  Object.fromEntries(
    roleEntries(roles)
      .filter(([role]) => wanted.test(role))
      .map(([role, node]) => [role, rig.nodes[node].name || node]),
  );

const renamed = (rig: Rig, nameOf: (node: number) => string): Rig => ({
  ...rig,
  roles: {},
  nodes: rig.nodes.map((node, i) => ({ ...node, name: nameOf(i) })),
});

/** Hangs a childless bone from each parent, at an offset from it. */
const withLeaves = (rig: Rig, leaves: [name: string, parent: number, position: Vec3][]): Rig =>
  createRig([
    ...rig.nodes,
    ...leaves.map(([name, parent, position]) => createNode(name, parent, { position })),
  ]);

describe('roles from names', () => {
  it.each(Object.keys(SCHEMES))('%s', (name) => {
    const { rig, roles } = buildScheme(SCHEMES[name]);
    const found = findRoles(rig);
    expect(namesOf(rig, found.roles)).toEqual(namesOf(rig, roles));
    expect(found.from).toBe('names');
  });

  it.each(['mixamorig:', 'mixamorig', 'mixamorig1:', 'mixamorig_', '', 'Armature|Red_Tail_'])(
    'ignores the prefix "%s"',
    (prefix) => {
      const { rig, roles } = buildScheme(mixamo(prefix));
      expect(findRoles(rig)).toEqual({ roles, from: 'names' });
    },
  );

  it('needs no chest, neck, collarbones, hands or feet', () => {
    const { rig, roles } = buildScheme([
      '> Hips=hips > Spine=spine > Head=head',
      'Hips > Thigh.{L}=UpperLeg > Shin.{L}=LowerLeg',
      'Spine > Arm.{L}=UpperArm > Forearm.{L}=LowerArm',
    ]);
    expect(findRoles(rig).roles).toEqual(roles);
  });

  it.each([
    ['the thumb too', (finger) => `Finger${5 - finger}`],
    ['a named thumb', (finger) => (finger === 0 ? 'Thumb' : `Finger${5 - finger}`)],
  ])('goes by place where fingers count from the little one, with %s', (_, nameOf) => {
    const words = ['Thumb', 'Index', 'Middle', 'Ring', 'Pinky'];
    const { rig, roles } = buildScheme(
      mixamo('').map((line) =>
        words.reduce((text, word, i) => text.replaceAll(`Hand${word}`, `${nameOf(i)}_`), line),
      ),
    );
    expect(namesOf(rig, findRoles(rig).roles)).toEqual(namesOf(rig, roles));
  });

  it('passes over volumes that are named more plainly than the wrist and the ankle', () => {
    const { rig: plain, roles } = buildScheme(
      mixamo('').map((line) =>
        line.replace(/}Hand\b/g, '}Limb_Wrist').replace('}Foot', '}Limb_Foot'),
      ),
    );
    const rig = withLeaves(plain, [
      ['L_HAND', roles.leftHand, [0.04, 0, 0]],
      ['L_FOOT', roles.leftFoot, [0, -0.03, 0.05]],
    ]);
    expect(namesOf(rig, findRoles(rig).roles)).toEqual(namesOf(rig, roles));
  });

  it('gives none to a prop with a head and a neck', () => {
    const guitar = buildRig([
      ['Body', null, [0, 0, 0]],
      ['Neck', 'Body', [0, 0.4, 0]],
      ['Head', 'Neck', [0, 0.5, 0]],
    ]);
    expect(findRoles(guitar)).toEqual({ roles: {}, from: 'none' });
  });
});

const MAIN = /^(hips|head)$|(Arm|Leg|Hand|Foot)$/;

describe('roles from shape', () => {
  const joined = Object.keys(SCHEMES).filter((name) => !name.includes('control bones'));
  it.each(joined)('finds the limbs and head of a nameless %s rig', (name) => {
    const { rig, roles } = buildScheme(SCHEMES[name]);
    const found = findRoles(renamed(rig, () => ''));
    const wanted = /^head$|(Arm|Leg|Hand|Foot)$/;
    expect(namesOf(rig, found.roles, wanted)).toEqual(namesOf(rig, roles, wanted));
  });

  it('tells a hand and a head from volumes that reach further, off the line of the body', () => {
    const { rig: plain, roles } = buildScheme(SCHEMES.mocopi);
    const beyond = (node: number, [x, y, z]: Vec3) => {
      const { parent, position } = plain.nodes[node];
      return ['', parent, [position[0] + x, position[1] + y, position[2] + z]];
    };
    const rig = withLeaves(
      renamed(plain, () => ''),
      [beyond(roles.leftHand, [0.02, 0.03, 0]), ['', roles.head, [0.02, 0.04, 0.01]]],
    );
    expect(namesOf(rig, findRoles(rig).roles, MAIN)).toEqual(namesOf(rig, roles, MAIN));
  });

  it('does not take its volume for the head, where every part has one', () => {
    const { rig: plain, roles } = buildScheme(SCHEMES['Bandai Namco']);
    const parts = roleEntries(roles).filter(([role]) => /neck|head|Upper/.test(role));
    const rig = withLeaves(
      renamed(plain, () => ''),
      parts.map(([role, node]) => ['', node, [0, role === 'head' ? 0.06 : 0.02, 0.01]]),
    );
    expect(findRoles(rig).roles.head).toBe(roles.head);
  });

  it.each(['Mixamo', 'Unreal 5', 'Rigify'])('finds the fingers of a nameless %s rig', (name) => {
    const { rig, roles } = buildScheme(SCHEMES[name]);
    const wanted = /Thumb|Index|Middle|Ring|Little/;
    const found = findRoles(renamed(rig, () => ''));
    expect(namesOf(rig, found.roles, wanted)).toEqual(namesOf(rig, roles, wanted));
  });
});

describe.skipIf(!hasCorpus)('real skeletons', () => {
  const skeletons = [...MODELS, ...MOTIONS.map(([file]) => file)].filter(
    (file) => !/\.(vmd|vpd|json)$/.test(file),
  );
  /** Where shape alone cannot tell, and why. */
  const UNCLEAR: Record<string, RegExp> = {
    // The fingers hang from the forearm, and one of three palm bones is taken for the hand.
    'RobotExpressive.glb': /Hand/,
    // The file gives the head's role to the end site above it.
    'idle_loop.vrma': /head/,
  };

  it.each([...new Set(skeletons)])('%s has the same body under any names', async (file) => {
    const { rig, clips, surface } = (await corpusLibrary().load(file)).asset;
    const unclear = UNCLEAR[file.slice(file.lastIndexOf('/') + 1)];
    const wanted = { test: (role: string) => MAIN.test(role) && !unclear?.test(role) };
    for (const nameOf of [(n) => `bone${n}`, (n) => `кость ${n}`, () => '']) {
      const found = findRoles(renamed(rig, nameOf), surface ? undefined : clips[0]);
      expect(namesOf(rig, found.roles, wanted)).toEqual(namesOf(rig, rig.roles, wanted));
      expect(found.from).toBe('shape');
    }
  });

  it('takes the fox for no human, by its names or by its shape', async () => {
    const { rig, clips } = (await corpusLibrary().load('models/fox/fox-animations.glb')).asset;
    expect(rig.roles).toEqual({});
    const nameless = renamed(rig, () => '');
    for (const clip of clips) expect(findRoles(nameless, clip).roles).toEqual({});
  });
});
