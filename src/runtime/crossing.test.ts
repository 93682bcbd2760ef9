import { readFileSync } from 'node:fs';
import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { createPose } from '../rig/pose';
import { createWorld, worldPosition, worldRotation } from '../rig/world';
import { degreesBetween, humanoidRows, nodeNamed, turn } from '../testing/build';
import { corpusPath, hasCorpus } from '../testing/corpus';
import { corpusLibrary, projectOf } from '../testing/library';
import { between, degreesApart, jointsOf, legOf, pelvisOf } from '../testing/likeness';
import { buildMixamo } from '../testing/mixamo';
import { buildPmx } from '../testing/mmd-pmx';
import { buildVmd } from '../testing/mmd-vmd';
import { createLibrary, memoryHost } from './library';
import { loadCharacter } from './load';

/** Motions on characters of another format, from the files' bytes to the final pose. */

const GODETTE = 'models/godette/Godette_vrm_v4.vrm';
const MIKU = 'models/appearance-miku/Appearance Miku_BDEF_mod-v04.pmx';
const OTHERS = [
  GODETTE,
  'models/unitychan/unitychan.fbx',
  'models/mannequin-ue-names/human-male.glb',
  'models/astroboy-max/astro_max.dae',
];

const json = (value) => new TextEncoder().encode(JSON.stringify(value));

const mmdSide = (s, x) => [
  { name: `${s}腕`, parent: '上半身', position: [1.3 * x, 15, 0] },
  { name: `${s}ひじ`, parent: `${s}腕`, position: [3.5 * x, 13.5, 0] },
  ...['', 'D'].flatMap((d) =>
    [
      ['足', '下半身', 10.5],
      ['ひざ', `${s}足${d}`, 6],
      ['足首', `${s}ひざ${d}`, 1],
    ].map(([name, parent, y]) => ({
      name: s + name + d,
      parent,
      position: [x, y, 0],
      ...(d && { layer: 1, append: { source: s + name, ratio: 1 } }),
    })),
  ),
  { name: `${s}足先EX`, parent: `${s}足首D`, position: [x, 0.3, -1], layer: 1 },
  {
    name: `${s}足ＩＫ`,
    position: [x, 1, 0],
    ik: { effector: `${s}足首`, links: [[`${s}ひざ`], [`${s}足`]] },
  },
];

/** A person who stands still with the hips 90 above the soles. */
function standingBvh(offset, y) {
  const rows = humanoidRows(90);
  const joint = ([name, parent, at]) =>
    `${parent ? 'JOINT' : 'ROOT'} ${name}\n{\nOFFSET ${parent ? at.join(' ') : `0 ${offset} 0`}
    CHANNELS ${parent ? '3' : '6 Xposition Yposition Zposition'} Zrotation Xrotation Yrotation
    ${rows
      .filter((row) => row[1] === name)
      .map(joint)
      .join('\n')}\n}`;
  const frame = `0 ${y} 0${' 0 0 0'.repeat(rows.length)}\n`;
  const source = `HIERARCHY\n${joint(rows[0])}\nMOTION\nFrames: 2\nFrame Time: 1\n${frame}${frame}`;
  return new TextEncoder().encode(source);
}

const held = (name, values) => ({
  name: `${name}.quaternion`,
  type: 'quaternion',
  times: [0],
  values,
});

const MADE = new Map([
  ['0-90.bvh', standingBvh(0, 90)],
  ['90-90.bvh', standingBvh(90, 90)],
  ['90-0.bvh', standingBvh(90, 0)],
  [
    'd-bones.pmx',
    buildPmx({
      bones: [
        { name: 'センター', position: [0, 8, 0] },
        { name: '上半身', parent: 'センター', position: [0, 12, 0] },
        { name: '下半身', parent: 'センター', position: [0, 12, 0] },
        ...mmdSide('左', 1),
        ...mmdSide('右', -1),
      ],
    }),
  ],
  [
    'kneel.json',
    json({
      duration: 1,
      tracks: [
        held('Normalized_leftLowerLeg', turn('x', 60)),
        held('Normalized_leftToes', turn('x', -30)),
      ],
    }),
  ],
  ['mixamo.fbx', buildMixamo()],
  ['mixamo-blender.fbx', buildMixamo({ viaBlender: true, skin: false, prefix: 'mixamorig1:' })],
  [
    'squat.vmd',
    buildVmd({
      bones: [
        { name: 'センター' },
        { name: 'センター', frame: 30, position: [0, -3, 1] },
        { name: '下半身' },
        { name: '下半身', frame: 30, rotation: turn('x', -20) },
      ],
    }),
  ],
  [
    'squat.vpd',
    new TextEncoder().encode(
      'Vocaloid Pose Data file\n\nmiku.osm;\n1;\n\nBone0{センター\n0,-3,1;\n0,0,0,1;\n}\n',
    ),
  ],
  [
    'dance.vmd',
    buildVmd({
      bones: [{ name: '左ひじ', frame: 30, rotation: turn('y', 70) }],
      morphs: [['まばたき', 30, 1]],
    }),
  ],
  [
    'lips.vmd',
    buildVmd({
      bones: ['センター', '左ひじ', '左足ＩＫ'].map((name) => ({ name })),
      morphs: [
        ['あ', 0, 0],
        ['あ', 30, 0.8],
        ['まばたき', 0, 0],
      ],
    }),
  ],
  [
    'tail.json',
    json({
      duration: 1,
      tracks: [
        { name: 'Tail.position', type: 'vector', times: [0], values: [0, 5, 0] },
        held('mixamorigHead', turn('y', 30)),
      ],
    }),
  ],
]);

const made = memoryHost(MADE);
const library = createLibrary({
  ...made,
  readFile: async (path) =>
    /^(models|motions)\/.*\.(vrm|pmx|fbx|glb|dae|bvh)$/.test(path)
      ? new Uint8Array(readFileSync(corpusPath(path)))
      : made.readFile(path),
});

/** The character with one strip on each layer, and its final pose at any time. */
async function stack(model, strips, from = library) {
  const layers = strips.map(({ mask, ...strip }) => ({ mask, strips: [strip] }));
  const { evaluator } = await loadCharacter(from, projectOf(model, layers));
  const { rig } = evaluator;
  const at = (time) => {
    const pose = createPose(rig);
    evaluator.poseAt(pose, time);
    return {
      pose,
      world: createWorld(rig, pose),
      joints: jointsOf(rig, pose),
      local: (name) => pose.rotations.slice(4 * nodeNamed(rig, name)).slice(0, 4),
      morph: (...names) => pose.morphs[rig.morphs.findLastIndex((m) => names.includes(m.name))],
    };
  };
  return { rig, at };
}

const kneeDegrees = (joints) =>
  degreesApart(
    between(joints, 'leftUpperLeg', 'leftLowerLeg'),
    between(joints, 'leftLowerLeg', 'leftFoot'),
  );

describe('a Mixamo character', () => {
  it('plays a skinless download that went through Blender', async () => {
    const { joints } = (await stack('mixamo.fbx', [{ file: 'mixamo-blender.fbx' }])).at(1);
    expect(joints.hips.distanceTo(new Vector3(0, 1, 1.2))).toBeLessThan(1e-4);
    expect(joints.leftHand.distanceTo(new Vector3(0.18, 0.9, 1.2))).toBeLessThan(1e-4);
  });

  it.each(['0-90.bvh', '90-90.bvh', '90-0.bvh'])(
    'stands at its own height, whichever way a BVH file places its root: %s',
    async (file) => {
      const { joints } = (await stack('mixamo.fbx', [{ file }])).at(0.5);
      expect(joints.hips.y).toBeCloseTo(1, 4);
    },
  );

  it('stays where it is when a clip moves a bone that it lacks', async () => {
    const { rig, at } = await stack('mixamo.fbx', [{ file: 'tail.json' }]);
    expect(at(0).joints.hips).toEqual(jointsOf(rig).hips);
    expect(degreesBetween(at(0).local('mixamorig:Head'), turn('y', 30))).toBeLessThan(1e-3);
    const { report } = await library.bind({
      model: { path: 'mixamo.fbx', settings: {} },
      motion: { path: 'tail.json', settings: {} },
      options: { ik: true, skipRest: false, mirror: false, smooth: 0, matchHeading: false },
    });
    expect(report.unmatchedBones).toEqual(['Tail']);
  });
});

it('bends the D bones and toes of an MMD model, whose IK goals stay behind', async () => {
  const { at } = await stack('d-bones.pmx', [{ file: 'kneel.json' }]);
  const { local } = at(0);
  expect(degreesBetween(local('左ひざ'))).toBeCloseTo(60, 0);
  expect(degreesBetween(local('左ひざD'), local('左ひざ'))).toBeLessThan(1e-3);
  expect(degreesBetween(local('左足先EX'), turn('x', -30))).toBeLessThan(0.1);
});

describe.each(['mixamo.fbx', ...(hasCorpus ? OTHERS : [])])('an MMD squat on %s', (model) => {
  it.each(['squat.vmd', 'squat.vpd'])('keeps feet planted and soles flat: %s', async (file) => {
    const { rig, at } = await stack(model, [{ file, root: 'authored' }]);
    const [rest, restWorld] = [jointsOf(rig), createWorld(rig)];
    const leg = legOf(rest);
    for (const time of [0.25, 0.5, 1]) {
      const { joints, world } = at(time);
      for (const foot of ['leftFoot', 'rightFoot']) {
        expect(joints[foot].distanceTo(at(0).joints[foot]) / leg).toBeLessThan(0.01);
        expect(Math.abs(joints[foot].y - rest[foot].y) / leg).toBeLessThan(0.01);
        const node = rig.roles[foot];
        const turned = worldRotation(world, node).multiply(worldRotation(restWorld, node).invert());
        const up = new Vector3(0, 1, 0);
        expect(degreesApart(up.clone().applyQuaternion(turned), up)).toBeLessThan(1);
      }
    }
    // The standard skeleton's legs are 9.4 units long.
    expect((pelvisOf(rest).y - pelvisOf(at(1).joints).y) / leg).toBeCloseTo(3 / 9.4, 1);
    expect(kneeDegrees(at(1).joints)).toBeGreaterThan(80);
  });

  it('sinks on straight legs with ik off', async () => {
    const { at } = await stack(model, [{ file: 'squat.vmd', ik: false }]);
    expect(kneeDegrees(at(1).joints)).toBeLessThan(15);
  });
});

describe.skipIf(!hasCorpus)('lip-sync over a dance', () => {
  describe.each([MIKU, GODETTE])('on %s', (model) => {
    const shown = async (lips) => {
      const { at } = await stack(model, [{ file: 'dance.vmd' }, { file: 'lips.vmd', ...lips }]);
      const { joints, morph } = at(1);
      const elbow = degreesApart(
        between(joints, 'leftUpperArm', 'leftLowerArm'),
        between(joints, 'leftLowerArm', 'leftHand'),
      );
      const mouth = Number(morph('あ', 'aa').toFixed(3));
      return { dances: elbow > 40, blink: morph('まばたき', 'blink'), mouth };
    };

    it('freezes the dance and its blinks as it is', async () => {
      expect(await shown({})).toEqual({ dances: false, blink: 0, mouth: 0.8 });
    });

    it.each([{ skipRest: true }, { mask: { list: [], face: ['mouth'] } }])(
      'moves only the lips with %j',
      async (lips) => {
        expect(await shown(lips)).toEqual({ dances: true, blink: 1, mouth: 0.8 });
      },
    );
  });
});

describe.skipIf(!hasCorpus)('other motions on real characters', () => {
  it.each(['models/gene/Gene_light.pmx', MIKU])(
    'walk %s away from its IK goals, with its twist bones turning',
    async (model) => {
      const file = 'motions/fbx/pab_walk.fbx';
      const { rig, at } = await stack(model, [{ file, root: 'authored' }]);
      const { joints, world, local } = at(1.3);
      const goal = worldPosition(world, nodeNamed(rig, '左足ＩＫ'));
      expect(joints.leftFoot.distanceTo(goal)).toBeGreaterThan(0.8);
      for (const name of ['左腕捩', '左手捩']) {
        const axis = new Vector3(...rig.mmd.bones[nodeNamed(rig, name)].fixedAxis);
        const about = new Vector3(...local(name));
        expect(degreesBetween(local(name))).toBeGreaterThan(2);
        expect(Math.abs(about.normalize().dot(axis.normalize()))).toBeGreaterThan(0.999);
      }
    },
  );

  it('the fox barks above while it walks below', async () => {
    const fox = 'models/fox/fox-animations.glb';
    const posed = async (...strips) => (await stack(fox, strips, corpusLibrary())).at(0.4);
    const [walk, bark] = [await posed({ clip: 'Walk' }), await posed({ clip: 'Bark' })];
    const both = await posed({ clip: 'Walk' }, { clip: 'Bark', mask: { list: ['Spine_1'] } });
    expect(degreesBetween(walk.local('Spine_1'), bark.local('Spine_1'))).toBeGreaterThan(1);
    expect(degreesBetween(both.local('Spine_1'), bark.local('Spine_1'))).toBeLessThan(1e-3);
    expect(both.local('Hips')).toEqual(walk.local('Hips'));
  });
});
