import { Matrix4 } from 'three';
import { describe, expect, it } from 'vitest';
import { doubles, type FbxProps, FbxScene, integers, layerElement } from '../../testing/fbx';
import { type FbxNode, record } from '../../testing/fbx-records';
import {
  drawnVertices,
  NO_FILES,
  placeOf,
  rounded,
  surfaceOf,
  warningCodes,
} from '../../testing/read-scene';
import { readFbx } from './read';

/** A unit square of two triangles, in metres. */
function square(
  layers: FbxNode[] = [],
  props: FbxProps = {},
): { scene: FbxScene; model: bigint; geometry: bigint } {
  const scene = new FbxScene({ UnitScaleFactor: 100 });
  const model = scene.model('square', 0n, props, 'Mesh');
  const points = [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0];
  return {
    scene,
    model,
    geometry: scene.geometry(
      model,
      points,
      [
        [0, 1, 2],
        [0, 2, 3],
      ],
      layers,
    ),
  };
}

describe('FBX meshes', () => {
  it.each<[string, number[] | undefined, number[]]>([
    ['ByPolygonVertex', undefined, [0, 1, 2, 3, 4, 5]],
    ['ByPolygonVertex', [5, 4, 3, 5, 3, 0], [5, 4, 3, 5, 3, 0]],
    ['ByVertice', undefined, [0, 1, 2, 0, 2, 3]],
    ['ByControlPoint', [3, 2, 1, 0], [3, 2, 1, 3, 1, 0]],
    ['ByPolygon', undefined, [0, 0, 0, 1, 1, 1]],
    ['AllSame', undefined, [0, 0, 0, 0, 0, 0]],
  ])('map a layer %s with indices %j', async (mapping, index, expected) => {
    const values = doubles(
      'UV',
      [0, 1, 2, 3, 4, 5].flatMap((u) => [u, 0.25]),
    );
    const layer = layerElement(
      'UV',
      mapping,
      values,
      ...(index ? [integers('UVIndex', index)] : []),
    );
    const [{ indices, uvs = [] }] = surfaceOf(
      await readFbx(square([layer]).scene.encode(), NO_FILES),
    ).meshes;
    expect(Array.from(indices, (vertex) => uvs[2 * vertex])).toEqual(expected);
    expect(uvs[1]).toBe(0.75);
  });

  it('give each polygon its material', async () => {
    const { scene, model } = square([
      layerElement('Material', 'ByPolygon', integers('Materials', [1, 0])),
    ]);
    scene.connect(scene.add('Material', 'red', '', { DiffuseColor: [1, 0, 0] }), model);
    scene.connect(scene.add('Material', 'glass', '', { Opacity: 0.5 }), model);
    const { meshes, materials } = surfaceOf(await readFbx(scene.encode(), NO_FILES));
    expect(
      meshes[0].groups.map(({ start, material }) => [start, materials[material].color]),
    ).toEqual([
      [0, [0.8, 0.8, 0.8, 0.5]],
      [3, [1, 0, 0, 1]],
    ]);
  });

  it('follow their parent bone, with their geometric transform', async () => {
    const scene = new FbxScene({ UnitScaleFactor: 100 });
    const hand = scene.model('hand');
    const sword = scene.model('sword', hand, { GeometricTranslation: [2, 0, 0] }, 'Mesh');
    scene.geometry(sword, [0, 0, 0, 1, 0, 0, 0, 1, 0], [[0, 1, 2]]);
    scene.animate(scene.take('', 0, 1).layer, hand, 'Lcl Rotation', { Z: [[0, 90]] });
    const asset = await readFbx(scene.encode(), NO_FILES);
    expect(asset.rig.bones).toEqual([0]);
    expect(rounded(drawnVertices(asset, 0)[1])).toEqual([0, 3, 0]);
  });

  it('are left out when hidden', async () => {
    const { scene, geometry } = square();
    const group = scene.model('group', 0n, { Visibility: 0 }, 'Null');
    scene.connect(geometry, scene.model('proxy', group, {}, 'Mesh'));
    const asset = await readFbx(scene.encode(), NO_FILES);
    expect(surfaceOf(asset).meshes.map(({ name }) => name)).toEqual(['square']);
    expect(warningCodes(asset)).toEqual(['hidden-mesh']);
  });

  it('share one bone between skins, and are drawn where they were bound', async () => {
    const { scene, geometry } = square([], { 'Lcl Translation': [5, 0, 0] });
    const bone = scene.model('bone');
    const other = scene.geometry(
      scene.model('other', 0n, {}, 'Mesh'),
      [0, 0, 0, 1, 0, 0, 0, 1, 0],
      [[0, 1, 2]],
    );
    const cluster = { bone, bind: new Matrix4().setPosition(0, 3, 0), weights: [1, 1, 1, 1] };
    scene.skin(geometry, [cluster], new Matrix4().setPosition(5, 0, 0));
    scene.skin(other, [cluster]);
    const asset = await readFbx(scene.encode(), NO_FILES);
    expect(asset.rig.bones).toHaveLength(1);
    expect(rounded(drawnVertices(asset)[2])).toEqual([6, 1, 0]);
  });

  it('rest in a BindPose when there is no skin', async () => {
    const scene = new FbxScene({ UnitScaleFactor: 100 });
    const bone = scene.model('bone', 0n, { 'Lcl Translation': [7, 7, 7] });
    const matrix = doubles('Matrix', new Matrix4().setPosition(0, 1, 0).elements);
    scene.add('Pose', '', 'BindPose', {}, [
      record('PoseNode', [], [record('Node', [bone]), matrix]),
    ]);
    expect(placeOf(await readFbx(scene.encode(), NO_FILES), 'bone')).toEqual([0, 1, 0]);
  });

  it('pass through in-between shapes', async () => {
    const { scene, geometry } = square();
    const deformer = scene.connect(scene.add('Deformer', 'face', 'BlendShape'), geometry);
    const channel = scene.add('Deformer', 'face.blink', 'BlendShapeChannel', {}, [
      doubles('FullWeights', [50, 100]),
    ]);
    scene.connect(channel, deformer);
    for (const offset of [
      [0, 0, 1],
      [2, 0, 0],
    ]) {
      const parts = [integers('Indexes', [0]), doubles('Vertices', offset)];
      scene.connect(scene.add('Geometry', '', 'Shape', {}, parts), channel);
    }
    scene.animate(scene.take('', 0, 2).layer, channel, 'DeformPercent', {
      DeformPercent: [
        [0, 0],
        [2, 100],
      ],
    });
    const asset = await readFbx(scene.encode(), NO_FILES);
    expect(asset.rig.morphs.map(({ name }) => name)).toEqual(['blink', 'blink (50%)']);
    expect(asset.clips[0].tracks.map(({ channel }) => channel)).toEqual(['morph', 'morph']);
    const path = [0.5, 1, 1.5, 2].flatMap((time) => drawnVertices(asset, time)[0]);
    expect(rounded(path)).toEqual([0, 0, 0.5, 0, 0, 1, 1, 0, 0.5, 2, 0, 0]);
  });

  it.each([
    'DiffuseColor',
    'Maya|DiffuseTexture',
    'Maya|TEX_color_map',
    'Maya|baseColor',
    '3dsMax|Parameters|base_color_map',
  ])('take their colour map from %s', async (input) => {
    const { scene, model } = square();
    const material = scene.connect(scene.add('Material', 'skin'), model);
    scene.texture(material, 'SpecularColor', 'shine.png');
    scene.texture(material, input, '..\\maps\\Skin.TGA');
    scene.texture(material, 'NormalMap', 'lost.png');
    const bytes = Uint8Array.of(1);
    const asset = await readFbx(scene.encode(), {
      resolve: async (path) => (path === '..\\maps\\Skin.TGA' ? bytes : undefined),
    });
    const { materials, images } = surfaceOf(asset);
    expect(materials[0]).toMatchObject({ map: 0, normalMap: 1, color: [1, 1, 1, 1] });
    expect(images).toEqual([{ name: '..\\maps\\Skin.TGA', bytes }, { name: 'lost.png' }]);
    expect(warningCodes(asset)).toEqual(['missing-texture']);
  });
});
