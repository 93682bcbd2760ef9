import { Document, NodeIO } from '@gltf-transform/core';
import {
  Box3,
  Group,
  InstancedMesh,
  Matrix4,
  type Mesh,
  type MeshStandardMaterial,
  Vector3,
} from 'three';
import { describe, expect, it, vi } from 'vitest';
import type { Material, MeshSurface } from '../formats/surface';
import { readAsset } from '../formats/table';
import { createPose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import { buildRig, turn } from '../testing/build';
import { createModelInstance, type ModelInstance } from './instance';
import { disposeTree, materialsOf, meshesOf } from './tree';

/** An arm in centimetres, with a triangle from its shoulder (0, 100) past its elbow (50, 100). */
function arm(
  material: Partial<Material> = {},
  images: MeshSurface['images'] = [],
): [Rig, MeshSurface] {
  const rig = buildRig(
    [
      ['shoulder', null, [0, 100, 0]],
      ['elbow', 'shoulder', [50, 0, 0]],
    ],
    ['bulge'],
  );
  rig.space.metresPerUnit = 0.01;
  const inverseBind = (x: number): number[] => new Matrix4().makeTranslation(-x, -100, 0).toArray();
  const mesh: MeshSurface['meshes'][number] = {
    name: 'arm',
    node: -1,
    positions: Float32Array.of(0, 100, 0, 100, 100, 0, 50, 110, 0),
    normals: Float32Array.of(0, 0, 1, 0, 0, 1, 0, 0, 1),
    uvs: Float32Array.of(0, 0, 1, 0, 0, 1),
    indices: Uint32Array.of(0, 1, 2),
    groups: [{ start: 0, count: 3, material: 0 }],
    skin: {
      nodes: [1, 0],
      inverseBinds: Float32Array.from([...inverseBind(50), ...inverseBind(0)]),
      joints: Uint16Array.of(1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0),
      weights: Float32Array.of(1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0),
    },
    morphs: [
      {
        morph: 0,
        attribute: 'position',
        vertices: Uint32Array.of(1),
        offsets: Float32Array.of(20, 0, 0),
      },
    ],
  };
  const materials: Material[] = [
    { name: '', color: [0, 0, 0, 1], doubleSided: false, ...material },
  ];
  return [rig, { kind: 'mesh', meshes: [mesh], materials, images }];
}

/** Where three.js puts a vertex, to the millimetre. */
function drawnAt({ object }: ModelInstance, mesh: Mesh, vertex: number): number[] {
  object.updateMatrixWorld();
  const at = mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(mesh.matrixWorld);
  return at.toArray().map((metres) => Math.round(1000 * metres) + 0);
}

const onePixelTga = (alpha: number): Uint8Array =>
  Uint8Array.of(0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 32, 8, 9, 9, 9, alpha);

describe('an instance of meshes', () => {
  it('morphs, then skins, then applies the space and its place on the stage', async () => {
    const instance = await createModelInstance(...arm());
    const pose = createPose(instance.rig);
    pose.rotations.set(turn('z', 90), 4);
    pose.morphs[0] = 0.5;
    instance.setPose(pose);
    instance.object.position.z = 2;
    const [mesh] = meshesOf(instance.object);
    expect(drawnAt(instance, mesh, 1)).toEqual([500, 1600, 2000]);
    expect(mesh.frustumCulled).toBe(false);
    expect(instance.sizeMetres).toBeCloseTo(1);
    expect(instance.measure(new Box3()).max.y).toBeCloseTo(1.5);
  });

  it('tints by skin weight', async () => {
    const instance = await createModelInstance(...arm());
    const { maskTint } = meshesOf(instance.object)[0].geometry.attributes;
    instance.setTint([0, 1]);
    expect([...maskTint.array]).toEqual([127, 255, 191]);
    instance.setTint(null);
    expect([...maskTint.array]).toEqual([0, 0, 0]);
  });

  it.each([
    ['missing-texture', undefined],
    ['bad-texture', onePixelTga(255).subarray(0, 19)],
  ])('is pale, and warns of a %s', async (code, bytes) => {
    const instance = await createModelInstance(...arm({ map: 0 }, [{ name: 'skin.tga', bytes }]));
    const [material] = materialsOf(instance.object) as Set<MeshStandardMaterial>;
    expect(material.color.g).toBeGreaterThan(0.5);
    expect(instance.warnings).toMatchObject([
      { code, message: expect.stringContaining('skin.tga') },
    ]);
  });

  it('draws soft alpha twice: solid pixels into depth, then the rest without', async () => {
    const passes = async (alpha: number): Promise<unknown[]> => {
      const instance = await createModelInstance(
        ...arm({ map: 0 }, [{ name: '', bytes: onePixelTga(alpha) }]),
      );
      return [...materialsOf(instance.object)].map((m) => [
        m.transparent,
        m.depthWrite,
        m.alphaTest > 0,
      ]);
    };
    expect(await passes(255)).toEqual([[false, true, false]]);
    expect(await passes(90)).toEqual([
      [false, true, true],
      [true, false, false],
    ]);
  });

  it('draws an MMD outline after its surface from the same buffers, and frees them all', async () => {
    const mmd: Material['mmd'] = {
      ambient: [0, 0, 0],
      specular: [0, 0, 0],
      shininess: 0,
      toon: { shared: 1 },
      edge: { color: [0, 0, 0, 1], size: 1 },
      castsShadow: true,
      morphs: [],
    };
    const instance = await createModelInstance(...arm({ mmd }));
    const [surface, edge] = meshesOf(instance.object);
    expect(edge.geometry).toBe(surface.geometry);
    expect(edge.renderOrder).toBeGreaterThan(surface.renderOrder);

    const toon = surface.material.uniforms.toonMap.value;
    const held = new Set([
      toon,
      surface.geometry,
      surface.customDepthMaterial,
      ...materialsOf(instance.object),
    ]);
    for (const each of held) each.addEventListener('dispose', () => held.delete(each));
    instance.dispose();
    expect(held.size).toBe(0);
  });
});

describe('an instance of glTF', () => {
  /** Two unnamed nodes under a third show one mesh, whose target lifts its first vertex. */
  async function twins(): Promise<ModelInstance> {
    const document = new Document();
    const buffer = document.createBuffer();
    const vectors = (...values: number[]) =>
      document
        .createAccessor()
        .setType('VEC3')
        .setArray(Float32Array.from(values))
        .setBuffer(buffer);
    const primitive = document
      .createPrimitive()
      .setAttribute('POSITION', vectors(0, 0, 0, 1, 0, 0, 0, 1, 0))
      .addTarget(
        document
          .createPrimitiveTarget()
          .setAttribute('POSITION', vectors(0, 1, 0, 0, 0, 0, 0, 0, 0)),
      );
    const mesh = document.createMesh().addPrimitive(primitive);
    const parent = document.createNode().setScale([2, 2, 2]);
    for (const x of [1, -1])
      parent.addChild(document.createNode().setMesh(mesh).setTranslation([x, 0, 0]));
    document.createScene().addChild(parent);
    const { rig, surface } = await readAsset(await new NodeIO().writeBinary(document), 'twins.glb');
    return createModelInstance(rig, surface);
  }

  it('poses nodes by index, and morphs and tints each use of a mesh by itself', async () => {
    const instance = await twins();
    const pose = createPose(instance.rig);
    pose.positions[2] = 3;
    pose.morphs[1] = 0.5;
    instance.setPose(pose);
    instance.setTint([0, 1, 0]);
    const meshes = meshesOf(instance.object);
    expect(meshes.map((mesh) => drawnAt(instance, mesh, 0))).toEqual([
      [2000, 0, 3000],
      [-2000, 1000, 3000],
    ]);
    expect(meshes.map(({ geometry }) => geometry.attributes.maskTint.array[0])).toEqual([255, 127]);
    expect(meshes.map(({ geometry }) => geometry.morphAttributes)).toEqual([{}, {}]);
  });
});

it('frees the matrices of instanced meshes, which a glTF file can have too', () => {
  const mesh = new InstancedMesh(undefined, undefined, 2);
  const freed = vi.fn();
  mesh.addEventListener('dispose', freed);
  disposeTree(new Group().add(mesh));
  expect(freed).toHaveBeenCalled();
});

it('draws a rig with no surface as bones', async () => {
  const instance = await createModelInstance(arm()[0], undefined);
  const [shafts] = meshesOf(instance.object);
  const tip = new Vector3(0, 1, 0).applyMatrix4(shafts.getMatrixAt(0, new Matrix4()));
  expect(tip.distanceTo(new Vector3(0.5, 1, 0))).toBeLessThan(1e-6);
});
