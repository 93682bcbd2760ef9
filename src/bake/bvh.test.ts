import { type Object3D, Vector3 } from 'three';
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js';
import { describe, expect, it } from 'vitest';
import { createNode, createRig } from '../rig/rig';
import { createWorld, worldPosition } from '../rig/world';
import { throughAssimp } from '../testing/assimp';
import { buildRig, humanoidRows, type KeysByTrack, turn } from '../testing/build';
import { hasCorpus } from '../testing/corpus';
import { type CheckedExport, exportCorpus, exportKeys, warningMessage } from '../testing/exports';
import { snapshotAt } from '../testing/play';
import { loadInThree, playInThree } from '../testing/three-gltf';
import type { BakedFile } from './writer';

const BVH = { format: 'bvh' } as const;

function textOf({ files }: CheckedExport): { header: string; rows: number[][] } {
  const [header, rows] = new TextDecoder().decode(files[0].bytes).split(/Frame Time: .*\n/);
  return {
    header: header.replace(/\s+/g, ' '),
    rows: rows
      .trim()
      .split('\n')
      .map((row) => row.split(' ').map(Number)),
  };
}

describe('a BVH', () => {
  it("is in centimetres, with the world's axes on every joint at rest", async () => {
    const rig = createRig([
      createNode('base', -1, { position: [0, 1, 0], rotation: turn('z', 90) }),
      createNode('tip', 0, { position: [0.5, 0, 0] }),
    ]);
    const keys: KeysByTrack = { 'tip.rotation': [[0, turn('x', 30)]] };
    const { header, rows } = textOf(await exportKeys(rig, keys, BVH));
    expect(header).toBe(
      'HIERARCHY ROOT base { OFFSET 0 0 0 ' +
        'CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation ' +
        'JOINT tip { OFFSET 0 50 0 CHANNELS 3 Zrotation Xrotation Yrotation ' +
        'End Site { OFFSET 0 5 0 } } } MOTION Frames: 31 ',
    );
    expect(rows[0]).toEqual([0, 100, 0, 0, 0, 0, 0, 0, 30]);
  });

  it('keeps angles continuous past 360°, and holds the last pose to the next whole frame', async () => {
    const spin = [0, 1, 2, 3, 4, 5, 6].map((n): [number, number[]] => [
      0.335 * n,
      turn('y', 120 * n),
    ]);
    const rig = buildRig([['top', null, [0, 0, 0]]]);
    const { rows } = textOf(await exportKeys(rig, { 'top.rotation': spin }, BVH));
    expect(rows).toHaveLength(62);
    expect(rows[61][5]).toBeCloseTo(720, 2);
  });

  it('has one root and one-word joint names, and warns of what it renamed or dropped', async () => {
    const rig = buildRig(
      [
        ['Left Arm', null, [1, 0, 0]],
        ['Left_Arm', null, [2, 0, 0]],
        ['', 'Left_Arm', [1, 0, 0]],
      ],
      ['smile'],
    );
    const keys: KeysByTrack = { 'Left Arm.scale': [[0, [2, 2, 2]]], 'smile.morph': [[0, 1]] };
    const exported = await exportKeys(rig, keys, BVH);
    expect(textOf(exported).header.match(/(ROOT|JOINT) \S+/g)).toEqual([
      'ROOT Root',
      'JOINT Left_Arm_2',
      'JOINT Left_Arm',
      'JOINT bone3',
    ]);
    expect(exported.codes).toEqual(['bones-renamed', 'morphs-not-carried', 'scale-not-carried']);
    expect(warningMessage(exported, 'morphs-not-carried')).toContain('smile');
  });

  it('reads back when hips below a root start on the floor', async () => {
    const [, ...rows] = humanoidRows();
    const rig = buildRig([['root', null, [0, 0, 0]], ['hips', 'root', [0, 1, 0]], ...rows]);
    const exported = await exportKeys(rig, { 'hips.position': [[0, [0, 0.1, 0]]] }, BVH);
    expect(exported.worstBone?.error).toBeLessThan(0.1);
  });

  it('reads back with its feet far below the floor', async () => {
    const keys: KeysByTrack = { 'hips.position': [[0, [0, 0.1, 0]]] };
    const exported = await exportKeys(buildRig(humanoidRows()), keys, BVH);
    const { header, rows } = textOf(exported);
    expect(header).toContain('ROOT hips { OFFSET 0 0 0 ');
    expect(rows[0].slice(0, 3)).toEqual([0, 10, 0]);
    expect(exported.worstBone?.error).toBeLessThan(0.1);
  });

  it('escapes names that look like BVH syntax', async () => {
    const names = [
      'a\n}\nMOTION',
      '{',
      '\u001b[2J',
      'Frame Time: 1',
      '\ud800',
      '\udc00',
      'a\u202eb',
      'a[0]',
    ];
    const rig = buildRig(names.map((name, i) => [name, names[i - 1] ?? null, [0, 0.1, 0]]));
    const exported = await exportKeys(rig, { '{.rotation': [[0, turn('z', 30)]] }, BVH);
    expect(textOf(exported).header.match(/(?<=(ROOT|JOINT) )\S+/g)).toEqual([
      'a___MOTION',
      '_',
      '__2J',
      'Frame_Time:_1',
      '__2',
      '__3',
      'a_b',
      'a_0_',
    ]);
    expect(exported.codes).toEqual(['bones-renamed']);
  });
});

type BvhPlayer = (file: BakedFile) => Promise<{ joints: Object3D[]; show(time: number): void }>;

const inAssimp: BvhPlayer = async (file) => {
  const { scene, animations, nodes, parser } = await loadInThree(throughAssimp(file, 'glb2'));
  const show = playInThree(scene, animations[0]);
  for (const [i, node] of nodes.entries()) node.userData.name = parser.json.nodes[i].name;
  return { joints: nodes, show };
};

const inThree: BvhPlayer = async ({ bytes }) => {
  const { skeleton, clip } = new BVHLoader().parse(new TextDecoder().decode(bytes));
  const joints = skeleton.bones.filter(({ name }) => name !== 'ENDSITE');
  // The loader gives each joint two tracks. They are renamed, as the mixer cannot parse some names.
  for (const [i, joint] of joints.entries()) {
    joint.userData.name = joint.name;
    clip.tracks[2 * i].name = `${joint.uuid}.position`;
    clip.tracks[2 * i + 1].name = `${joint.uuid}.quaternion`;
  }
  return { joints, show: playInThree(joints[0], clip) };
};

describe.skipIf(!hasCorpus).each([
  ['assimp', inAssimp],
  ['three.js', inThree],
])('a BVH, as %s reads it', (_, read) => {
  it.each([
    ['models/fox/fox-animations.glb', 'models/fox/fox-animations.glb', 0],
    ['models/cowboy/model.dae', 'models/cowboy/model.dae', 0],
    ['models/robot-expressive/RobotExpressive.glb', 'motions/fbx/pab_walk.fbx', 0],
    ['models/cool-loops/cool_loops.vrm', 'motions/bvh/pirouette.bvh', 2],
    ['models/gene/Gene_light.pmx', 'motions/vmd/wavefile_v2.vmd', 60],
  ])('places every joint of %s within 0.1 mm', async (model, motion, start) => {
    const exported = await exportCorpus(model, motion, { ...BVH, start, end: start + 0.8 });
    const { joints, show } = await read(exported.files[0]);
    const { rig } = exported.evaluator;
    const named = new Map(joints.map((joint) => [joint.userData.name, joint]));
    let worst = 0;
    for (let frame = 0; frame <= 24; frame++) {
      show(frame / 30);
      const world = createWorld(rig, snapshotAt(exported.evaluator, start + frame / 30).pose);
      for (const node of rig.bones) {
        const joint = named.get(rig.nodes[node].name);
        const theirs = joint.getWorldPosition(new Vector3()).divideScalar(100);
        worst = Math.max(worst, theirs.distanceTo(worldPosition(world, node)));
      }
    }
    expect(1000 * worst).toBeLessThan(0.1);
  });
});
