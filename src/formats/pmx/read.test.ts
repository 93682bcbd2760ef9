import { Quaternion } from 'three';
import { describe, expect, it } from 'vitest';
import { resolveMorphs } from '../../rig/morphs';
import { degreesBetween, turn } from '../../testing/build';
import { filesNamed } from '../../testing/mmd-bytes';
import { buildPmx, legBones, type PmxFixture } from '../../testing/mmd-pmx';
import type { Asset } from '../asset';
import type { MeshSurface } from '../surface';
import { readPmx } from './read';

const TRIANGLE: PmxFixture = {
  vertices: [{ position: [1, 2, 3] }, { position: [4, 5, 6] }, { position: [7, 8, 9] }],
  indices: [0, 1, 2],
  materials: [{ indexCount: 3 }],
  bones: [
    { name: '親', position: [0, 1, 2] },
    { name: '子', parent: 0, position: [1, 3, 5] },
  ],
};

type ReadModel = Asset & MeshSurface & { codes: string[] };

async function read(changes: PmxFixture, ...files: string[]): Promise<ReadModel> {
  const asset = await readPmx(buildPmx({ ...TRIANGLE, ...changes }), filesNamed(...files));
  const codes = asset.warnings.map(({ code }) => code);
  return { ...asset, ...(asset.surface as MeshSurface), codes };
}

describe('readPmx', () => {
  it.each<PmxFixture>([
    {},
    { utf8: true, indexBytes: 1 },
    { version: 2.1, indexBytes: 4, extraUvs: 3 },
  ])('makes a model right-handed, with header %o', async (header) => {
    const { rig, meshes, warnings } = await read(header);
    expect(warnings).toEqual([]);
    expect(rig.space.metresPerUnit).toBe(0.08);
    expect(rig.nodes).toMatchObject([
      { name: '親', parent: -1, position: [0, 1, -2] },
      { name: '子', parent: 0, position: [1, 2, -3] },
    ]);
    const [{ positions, normals, uvs, indices, skin, edgeScales }] = meshes;
    expect([...positions]).toEqual([1, 2, -3, 4, 5, -6, 7, 8, -9]);
    expect([...normals.subarray(0, 3)]).toEqual([0, 0, 1]);
    expect([...indices]).toEqual([0, 2, 1]);
    expect([uvs?.[0], uvs?.[1], edgeScales?.[0]]).toEqual([0.25, 0.75, 0.5]);
    expect(skin?.inverseBinds.slice(28)).toEqual(Float32Array.of(-1, -3, 5, 1));
  });

  it('reads one-byte vertex indices as unsigned', async () => {
    const vertices = Array.from({ length: 256 }, () => ({ position: [0, 0, 0] }));
    const { meshes } = await read({ indexBytes: 1, vertices, indices: [0, 200, 255] });
    expect([...meshes[0].indices]).toEqual([0, 255, 200]);
  });

  it('makes weights sum to 1 and keeps SDEF points', async () => {
    const position = [0, 0, 0];
    const { meshes, codes } = await read({
      vertices: [
        { position, bones: [0, 1, -1, -1], weights: [1.5, 0.5, 0, 0] },
        { position, bones: [1, 0], weights: [0.25], sdef: [1, 2, 3, 4, 5, 6, 7, 8, 9] },
        { position, bones: [9] },
      ],
    });
    const { skin } = meshes[0];
    expect(skin?.weights).toEqual(Float32Array.of(0.75, 0.25, 0, 0, 0.25, 0.75, 0, 0, 1, 0, 0, 0));
    expect(skin?.sdef).toEqual({
      vertices: Uint32Array.of(1),
      points: Float32Array.of(1, 2, -3, 4, 5, -6, 7, 8, -9),
    });
    expect(codes).toEqual(['bad-weights']);
  });

  it('finds textures, and falls back on the shared ramps', async () => {
    const { materials, images, warnings } = await read(
      {
        textures: ['tex\\a.png', 'gone.spa', 'toon03.bmp', 'toon04.bmp', 'unused.png'],
        materials: [
          { indexCount: 3, flags: 0x11, texture: 0, sphere: [1, 2], toon: [1, 0] },
          { indexCount: 0, texture: 0, toon: [0, 2] },
          { indexCount: 0, toon: [0, 3] },
        ],
      },
      'tex\\a.png',
      'toon04.bmp',
    );
    expect(images.map(({ name }) => name)).toEqual(['tex\\a.png', 'gone.spa', 'toon04.bmp']);
    expect(materials[0]).toMatchObject({
      color: [1, 0.5, 0.25, 1],
      doubleSided: true,
      map: 0,
      mmd: { sphere: { image: 1, mode: 'add' }, edge: { color: [0, 0, 1, 1], size: 2 } },
    });
    expect(materials.map(({ mmd }) => mmd?.toon)).toEqual([
      { shared: 1 },
      { shared: 3 },
      { image: 2 },
    ]);
    expect(materials[1].mmd?.edge).toBeUndefined();
    expect(warnings).toMatchObject([
      { code: 'missing-texture', message: expect.stringContaining('gone.spa') },
    ]);
  });

  it('keeps every kind of morph at its own index', async () => {
    const tint = Array<number>(28).fill(0.5);
    const { rig, meshes, materials, codes } = await read({
      materials: [{ indexCount: 3 }, { indexCount: 0 }],
      morphs: [
        { name: 'extra', kind: 4, items: [[0, [1, 1, 1, 1]]] },
        { name: 'あ', panel: 3, kind: 1, items: [[2, [1, 2, 3]]] },
        { name: 'uv', panel: 2, kind: 3, items: [[1, [0.5, 0.25, 9, 9]]] },
        { name: 'bone', panel: 1, kind: 2, items: [[1, [1, 2, 3, 1, 0, 0, 0]]] },
        { name: 'all', kind: 8, items: [[-1, tint, 1]] },
        { name: 'second', kind: 8, items: [[1, tint, 0]] },
        { name: 'group', kind: 0, items: [[1, [0.5]]] },
      ],
    });
    expect(rig.morphs.slice(1, 4).map(({ group }) => group)).toEqual(['mouth', 'eyes', 'brows']);
    expect(rig.morphs[6].members).toEqual([{ morph: 1, weight: 0.5 }]);
    expect(
      meshes[0].morphs.map((m) => [m.morph, m.attribute, ...m.vertices, ...m.offsets]),
    ).toEqual([
      [1, 'position', 2, 1, 2, -3],
      [2, 'uv', 1, 0.5, 0.25],
    ]);
    expect(rig.mmd?.boneMorphs).toEqual([
      { morph: 3, node: 1, position: [1, 2, -3], rotation: [-1, 0, 0, 0] },
    ]);
    expect(materials.map(({ mmd }) => mmd?.morphs.map((m) => `${m.morph} ${m.operation}`))).toEqual(
      [['4 add'], ['4 add', '5 multiply']],
    );
    expect(codes).toEqual(['unsupported-feature']);
  });

  it('lets a flip morph show one member at a time', async () => {
    const members = ['a', 'b'].map((name) => ({ name, kind: 1, items: [] }));
    const { rig } = await read({
      version: 2.1,
      morphs: [
        ...members,
        {
          name: 'dial',
          kind: 9,
          items: [
            [0, [1]],
            [1, [0.5]],
          ],
        },
      ],
    });
    const shown = [0.2, 0.5, 1].map((weight) => {
      const out = new Float64Array(3);
      resolveMorphs(out, rig, Float64Array.of(0, 0, weight));
      return [out[0], out[1]];
    });
    expect(shown).toEqual([
      [0, 0],
      [1, 0],
      [0, 0.5],
    ]);
  });

  it('turns a knee range of -180° to -0.5° into 0.5° to 180°', async () => {
    const { rig } = await read({ bones: legBones() });
    const limits = rig.mmd?.bones[8].ik?.links[0].limits;
    expect(limits?.min[0]).toBeCloseTo(Math.PI / 360);
    expect(limits?.max[0]).toBeCloseTo(Math.PI);
  });

  it('drops links to missing parts, and says where', async () => {
    const { rig, meshes, warnings } = await read({
      bones: [
        { name: 'orphan', parent: 7 },
        { name: 'vain', append: { source: 1, ratio: 1 } },
        { name: 'aimless', ik: { effector: 0, links: [[9]] } },
      ],
      morphs: [
        {
          name: 'wide',
          kind: 1,
          items: [
            [9, [1, 1, 1]],
            [0, [2, 2, 2]],
          ],
        },
      ],
    });
    expect(rig.nodes[0].parent).toBe(-1);
    expect(rig.mmd?.bones.some(({ append, ik }) => append || ik)).toBe(false);
    expect([...meshes[0].morphs[0].offsets]).toEqual([2, 2, -2]);
    expect(warnings.map(({ message }) => message.split(': ')[1])).toEqual([
      'orphan, vain, aimless.',
      'wide.',
    ]);
  });

  it('converts bodies and joints', async () => {
    const [x, y, z] = [20, 30, 40].map((degrees) => (degrees * Math.PI) / 180);
    const { rig, warnings } = await read({
      bodies: [
        { name: 'a', shape: 1, size: [1, 2, 3], position: [1, 2, 3], rotation: [x, y, z], mode: 0 },
        { name: 'b', bone: 1, shape: 2, size: [1, 2, 0], mode: 2 },
      ],
      joints: [
        {
          name: 'j',
          bodies: [0, 1],
          linear: [-1, -2, -3, 4, 5, 6],
          angular: [-1, -2, -3, 4, 5, 6],
        },
      ],
    });
    expect(warnings).toEqual([]);
    expect(rig.mmd?.bodies).toMatchObject([
      { node: -1, mode: 'follow', shape: { halfExtents: [1, 2, 3] }, position: [1, 2, -3] },
      { node: 1, mode: 'turn', shape: { radius: 1, length: 2 }, group: 3, collidesWith: 0xfffe },
    ]);
    const expected = [turn('y', -30), turn('x', -20), turn('z', 40)]
      .map((part) => new Quaternion(...part))
      .reduce((product, part) => product.multiply(part));
    expect(degreesBetween(expected.toArray(), rig.mmd?.bodies[0].rotation)).toBeLessThan(1e-4);
    expect(rig.mmd?.joints[0]).toMatchObject({
      position: [1, 2, -3],
      linearLimits: { min: [-1, -2, -6], max: [4, 5, 3] },
      angularLimits: { min: [-4, -5, -3], max: [1, 2, 6] },
      angularStiffness: [4, 5, 6],
    });
  });

  it('repairs NaN and zero sizes, and skips joints to missing bodies', async () => {
    const { rig, warnings } = await read({
      bodies: [
        { name: '上半身2', rotation: [Number.NaN, 0, 0] },
        { name: 'dot', size: [0, 0, 0] },
      ],
      joints: [{ name: 'loose', bodies: [0, 5] }],
    });
    expect(rig.mmd?.bodies[0].rotation).toEqual([0, 0, 0, 1]);
    expect(rig.mmd?.bodies[1].shape).toEqual({ kind: 'sphere', radius: 0.01 });
    expect(rig.mmd?.joints).toEqual([]);
    expect(warnings.map(({ code, message }) => [code, message.split(': ')[1]])).toEqual([
      ['bad-number', '上半身2.'],
      ['bad-body', 'dot.'],
      ['bad-joint', 'loose.'],
    ]);
  });

  it('takes credits from the comment', async () => {
    const { credits } = await read({ comment: 'モデリング：作者A\r\n再配布可' });
    expect(credits).toEqual({
      title: 'モデル',
      authors: ['作者A'],
      terms: 'モデリング：作者A\n再配布可',
    });
  });

  it.each<[string, PmxFixture]>([
    ['unsupported-version', { version: 1 }],
    ['limit', { bones: [{ name: 'a', ik: { effector: 0, links: Array(256).fill([0]) } }] }],
    ['damaged', { indices: [0, 1, 3] }],
    [
      'bone-cycle',
      {
        bones: [
          { name: 'a', parent: 1 },
          { name: 'b', parent: 0 },
        ],
      },
    ],
  ])('refuses a file with the fault %s', async (code, changes) => {
    await expect(read(changes)).rejects.toMatchObject({ name: 'InputError', code });
  });
});
