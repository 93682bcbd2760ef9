import { describe, expect, it } from 'vitest';
import { deformOrder } from '../../solve/mmd/deform';
import { filesNamed } from '../../testing/mmd-bytes';
import { buildPmd, type PmdFixture } from '../../testing/mmd-pmd';
import type { Asset } from '../asset';
import type { MeshSurface } from '../surface';
import { readPmd } from './read';

const BONES = [
  { name: '子', parent: 1, position: [1, 3, 5] },
  { name: '親', position: [0, 1, 2] },
];

async function read(model: Partial<PmdFixture>, ...files: string[]): Promise<Asset & MeshSurface> {
  const asset = await readPmd(buildPmd({ bones: BONES, ...model }), filesNamed(...files));
  return { ...asset, ...(asset.surface as MeshSurface) };
}

describe('readPmd', () => {
  it('reads a file with no optional sections, whose parent comes after its child', async () => {
    const { rig, meshes, materials, warnings } = await read({ materials: [{ toon: 2 }, {}] });
    expect(warnings).toEqual([]);
    expect(rig.order).toEqual([1, 0]);
    expect(rig.nodes[0]).toMatchObject({ name: '子', position: [1, 2, -3] });
    expect(meshes[0].skin?.weights.slice(0, 2)).toEqual(Float32Array.of(0.7, 0.3));
    expect(meshes[0].edgeScales).toEqual(Float32Array.of(1, 1, 0));
    expect(materials.map(({ mmd }) => mmd?.toon)).toEqual([{ shared: 3 }, undefined]);
  });

  it('reads linked and twist bones', async () => {
    const { rig } = await read({
      bones: [
        ...BONES,
        { name: '目', type: 5, tail: 0, ikField: 1 },
        { name: '連動', type: 9, tail: 1, ikField: 25 },
        { name: '捩', type: 8, tail: 1, position: [0, 1, 0] },
      ],
    });
    expect(rig.mmd?.bones.slice(2)).toMatchObject([
      { append: { source: 1, ratio: 1, rotation: true } },
      { append: { source: 1, ratio: 0.25, rotation: true } },
      { fixedAxis: [0, 0, -1] },
    ]);
  });

  it('solves IK in list order, with four times the stored angle and limits for knees', async () => {
    const { rig } = await read({
      bones: ['左足', '左ひざ', '左足首', 'second', 'first'].map((name) => ({ name })),
      iks: [
        { goal: 4, effector: 2, links: [1, 0] },
        { goal: 3, effector: 2, links: [0] },
      ],
    });
    expect(deformOrder(rig.mmd?.bones ?? [])).toEqual([4, 3]);
    expect(rig.mmd?.bones[4].ik).toEqual({
      effector: 2,
      iterations: 40,
      stepRadians: 2,
      links: [
        { node: 1, limits: { min: [Math.PI / 360, 0, 0], max: [Math.PI, 0, 0] } },
        { node: 0 },
      ],
    });
  });

  it('finds the vertices of a morph through the base list', async () => {
    const { rig, meshes } = await read({
      morphs: [
        { name: 'base', panel: 0, items: [[2, [2, 4, 1]]] },
        { name: 'あ', panel: 3, items: [[0, [1, 2, 3]]] },
      ],
      trailer: { english: true },
    });
    expect(rig.morphs).toEqual([{ name: 'あ', group: 'mouth' }]);
    expect(meshes[0].morphs).toMatchObject([
      { morph: 0, vertices: Uint32Array.of(2), offsets: Float32Array.of(1, 2, -3) },
    ]);
  });

  it('splits the texture field, and prefers ramps beside the model', async () => {
    const { materials, images, warnings } = await read(
      {
        materials: [
          { texture: 'a.bmp*b.sph', toon: 0 },
          { texture: 'c.SPA', toon: 1 },
        ],
        trailer: { toons: ['toon01.bmp', 'toon07.bmp'] },
      },
      ...['a.bmp', 'b.sph', 'c.SPA', 'toon01.bmp'],
    );
    expect(warnings).toEqual([]);
    expect(images.map(({ name }) => name)).toEqual(['a.bmp', 'b.sph', 'toon01.bmp', 'c.SPA']);
    expect(materials).toMatchObject([
      { map: 0, mmd: { sphere: { image: 1, mode: 'multiply' }, toon: { image: 2 } } },
      { map: undefined, mmd: { sphere: { image: 3, mode: 'add' }, toon: { shared: 7 } } },
    ]);
  });

  it('positions a body relative to its bone, or to the first bone', async () => {
    const bodies = [1, -1].map((bone) => ({ name: 'body', bone, position: [1, 1, 1] }));
    const joints = [{ name: 'joint', bodies: [0, 1] as [number, number] }];
    const { rig } = await read({ trailer: { english: true, bodies, joints } });
    expect(rig.mmd?.bodies).toMatchObject([
      { node: 1, position: [1, 2, -3] },
      { node: -1, position: [2, 4, -6] },
    ]);
    expect(rig.mmd?.joints).toMatchObject([{ bodies: [0, 1], position: [1, 2, -3] }]);
  });
});
