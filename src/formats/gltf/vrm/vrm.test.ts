import { describe, expect, it } from 'vitest';
import { sampleClip } from '../../../rig/clip';
import { createPose } from '../../../rig/pose';
import { createWorld, worldPosition } from '../../../rig/world';
import { turn } from '../../../testing/build';
import { GltfFile } from '../../../testing/gltf-file';

describe('VRM 0.x', () => {
  const file = new GltfFile();
  const reading = file.read({
    meshes: [file.mesh('Face', ['mouth', 'lid'])],
    nodes: [{ children: [1], translation: [0, 1, -0.1] }, { children: [2] }, {}, { mesh: 0 }],
    extensions: {
      VRM: {
        meta: { title: 'Test', author: 'Studio', licenseName: 'CC0' },
        humanoid: {
          humanBones: ['hips', 'leftThumbProximal', 'leftThumbIntermediate'].map((bone, node) => ({
            bone,
            node,
          })),
        },
        blendShapeMaster: {
          blendShapeGroups: [
            { name: 'A', presetName: 'a', binds: [{ mesh: 0, index: 0, weight: 50 }] },
            {
              name: 'Wink',
              presetName: 'blink_l',
              isBinary: true,
              binds: [{ mesh: 0, index: 1, weight: 100 }],
            },
            { name: 'Smug', presetName: 'unknown', binds: [{ mesh: 0, index: 9, weight: 100 }] },
          ],
        },
        secondaryAnimation: {
          boneGroups: [{ bones: [1], stiffiness: 2, center: -1, colliderGroups: [0] }],
          colliderGroups: [{ node: 0, colliders: [{ offset: { x: 1, y: 2, z: 3 }, radius: 0.5 }] }],
        },
      },
    },
  });

  it('gets the bone names of 1.0, and is rotated to face +Z', async () => {
    const { rig, format, credits } = await reading;
    expect(format).toBe('vrm');
    expect(rig.roles).toEqual({ hips: 0, leftThumbMetacarpal: 1, leftThumbProximal: 2 });
    expect(worldPosition(createWorld(rig), 0).z).toBeCloseTo(0.1, 9);
    expect(credits).toEqual({ title: 'Test', authors: ['Studio'], terms: 'CC0' });
  });

  it('lists expressions before the targets that they drive', async () => {
    const { rig, warnings } = await reading;
    expect(rig.morphs).toMatchObject([
      { name: 'aa', group: 'mouth', members: [{ morph: 3, weight: 0.5 }] },
      {
        name: 'blinkLeft',
        group: 'eyes',
        members: [{ morph: 4, weight: 1 }],
        expression: { isBinary: true },
      },
      { name: 'Smug', members: [] },
      { name: 'mouth' },
      { name: 'lid' },
    ]);
    expect(warnings).toMatchObject([{ code: 'expression-unbound' }]);
  });

  it('simulates every node under a spring bone, and flips the Z of colliders', async () => {
    expect((await reading).rig.vrm).toMatchObject({
      springs: [
        {
          center: -1,
          colliders: [0],
          joints: [
            { node: 1, child: 2, stiffness: 2 },
            { node: 2, child: -1 },
          ],
        },
      ],
      colliders: [{ shape: 'sphere', node: 0, offset: [1, 2, -3], radius: 0.5 }],
    });
  });
});

describe('VRM 1.0', () => {
  const VRMC_vrm = { humanoid: { humanBones: { hips: { node: 0 } } } };
  const follows = (source: number): object => ({
    extensions: { VRMC_node_constraint: { constraint: { rotation: { source } } } },
  });

  it.each(['VRMC_vrm', 'VRMC_vrm_animation'])(
    'keeps an expression of any name in %s',
    async (key) => {
      const names = ['__proto__', 'constructor'];
      const custom = Object.fromEntries(names.map((name) => [name, { node: 1 }]));
      const extensions = { [key]: { ...VRMC_vrm, expressions: { custom } } };
      const { rig } = await new GltfFile().read({ nodes: [{}, {}], extensions });
      expect(rig.morphs.map(({ name }) => name)).toEqual(names);
    },
  );

  it('reads chains, centres and extended colliders', async () => {
    const plane = {
      VRMC_springBone_extended_collider: { shape: { plane: { normal: [0, 1, 0] } } },
    };
    const VRMC_springBone = {
      colliders: [
        { node: 99, shape: { sphere: {} } },
        { node: 0, shape: { capsule: { radius: 1, tail: [0, 1, 0] } } },
        { node: 0, shape: { sphere: {} }, extensions: plane },
      ],
      colliderGroups: [{ colliders: [0, 1, 2] }],
      springs: [
        { center: 0, colliderGroups: [0], joints: [{ node: 1, dragForce: 0.2 }, { node: 2 }] },
      ],
    };
    const nodes = [{ children: [1] }, { children: [2] }, {}];
    const { rig, warnings } = await new GltfFile().read({
      nodes,
      extensions: { VRMC_vrm, VRMC_springBone },
    });
    expect(rig.vrm).toMatchObject({
      springs: [
        {
          center: 0,
          colliders: [0, 1],
          joints: [{ node: 1, child: 2, dragForce: 0.2, gravityDir: [0, -1, 0] }],
        },
      ],
      colliders: [
        { shape: 'capsule', tail: [0, 1, 0] },
        { shape: 'plane', normal: [0, 1, 0] },
      ],
    });
    expect(warnings).toMatchObject([{ code: 'springs-skipped' }]);
  });

  it('orders constraints by dependency, and leaves out a cycle', async () => {
    const nodes = [{}, follows(2), follows(0), follows(4), follows(3)];
    const { rig, warnings } = await new GltfFile().read({ nodes, extensions: { VRMC_vrm } });
    expect(rig.vrm?.constraints.map(({ node }) => node)).toEqual([2, 1]);
    expect(warnings).toMatchObject([{ code: 'constraints-skipped' }]);
  });

  it('loads a model whose optional parts are damaged', async () => {
    const extensions = { VRMC_vrm: { ...VRMC_vrm, lookAt: { type: 7 } } };
    const { rig, warnings } = await new GltfFile().read({ nodes: [{}], extensions });
    expect(rig.vrm?.lookAt.type).toBe('bone');
    expect(warnings).toMatchObject([{ code: 'vrm-part-skipped' }]);
  });
});

describe('VRMA', () => {
  it('reads expressions and gaze from their nodes, and lets only the hips move', async () => {
    const file = new GltfFile();
    const { format, rig, clips, warnings } = await file.read({
      nodes: [{ children: [1] }, {}, {}, {}],
      animations: [
        file.animation('', [
          [0, 'translation', [0], [0, 0.9, 0]],
          [1, 'translation', [0], [0, 5, 0]],
          [2, 'translation', [0, 1], [-1, 0, 0, 3, 0, 0]],
          [3, 'rotation', [0, 1], [...turn('x', 20), ...turn('y', 40)]],
        ]),
      ],
      extensions: {
        VRMC_vrm_animation: {
          humanoid: { humanBones: { hips: { node: 0 }, spine: { node: 1 } } },
          expressions: { preset: { happy: { node: 2 } } },
          lookAt: { node: 3 },
        },
      },
    });
    expect([format, rig.bones, rig.morphs[0].name]).toEqual(['vrma', [0, 1], 'happy']);
    expect(warnings).toMatchObject([{ code: 'channels-skipped' }]);
    const pose = createPose(rig);
    const at = (time: number): number[] => {
      sampleClip(pose, clips[0], time);
      return [
        pose.morphs[0],
        ...pose.gaze.map((radians) => Math.round((radians * 180) / Math.PI) + 0),
      ];
    };
    expect([at(0), at(1)]).toEqual([
      [0, 0, 20],
      [1, 40, 0],
    ]);
    // The curve from -1 to 3 is clamped, not its keys.
    expect([0.125, 0.375, 0.75].map((time) => at(time)[0])).toEqual([0, 0.5, 1]);
    expect([...pose.positions.subarray(0, 6)]).toEqual([0, Math.fround(0.9), 0, 0, 0, 0]);
  });
});
