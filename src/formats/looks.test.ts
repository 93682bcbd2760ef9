import { encode } from 'jpeg-js';
import { Matrix3, Vector2 } from 'three';
import { describe, expect, it } from 'vitest';
import { collada, geometry, input, library, source } from '../testing/dae';
import { doubles, type FbxProps, FbxScene, integers, layerElement } from '../testing/fbx';
import { record } from '../testing/fbx-records';
import { rounded, surfaceOf } from '../testing/read-scene';
import type { Asset } from './asset';
import { modelFromMeshes } from './gltf/write/from-meshes';
import { decodePng, encodePng } from './image/png';
import { readAsset } from './table';

const SQUARE = [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0];
const UVS = [0, 0, 1, 0, 1, 1, 0, 1];

const row = (...pixels: number[][]) => ({
  width: pixels.length,
  height: 1,
  data: Uint8Array.from(pixels.flatMap(([r, g = r, b = r, a = 255]) => [r, g, b, a])),
});
const IMAGES = {
  'cloth.png': encodePng(row([255, 0, 0], [0, 0, 255])),
  'cloth.jpg': new Uint8Array(encode(row([200]), 100).data),
  'grey.png': encodePng(row([255], [255], [0], [0])),
  'alpha.png': encodePng(row([0, 0, 0, 255], [0, 0, 0, 255], [255, 255, 255, 0], [9, 9, 9, 0])),
};
const read = (bytes: Uint8Array, name: string) =>
  readAsset(bytes, name, { resolve: async (path) => IMAGES[path] });

function fbx(
  textures: [input: string, path: string, props?: FbxProps][],
  colors?: number[],
  creator = '',
) {
  const scene = new FbxScene({ UnitScaleFactor: 100 });
  const model = scene.model('square', 0n, {}, 'Mesh');
  const indices = integers('ColorIndex', [0, 1, 1, -1]);
  scene.geometry(
    model,
    SQUARE,
    [[0, 1, 2, 3]],
    [
      layerElement('UV', 'ByPolygonVertex', doubles('UV', UVS)),
      layerElement('Color', 'ByPolygonVertex', doubles('Colors', colors ?? []), indices),
    ],
  );
  const material = scene.connect(scene.add('Material', 'cloth'), model);
  for (const [name, path, props] of textures) scene.texture(material, name, path, undefined, props);
  return read(scene.encode('binary32', [record('Creator', [creator])]), 'a.fbx');
}

function dae(shading: string) {
  const images = Object.keys(IMAGES).map(
    (id) => `<image id="${id}"><init_from>${id}</init_from></image>`,
  );
  const faces = `${source('uv', UVS, 2)}${source('paint', [1, 0.5, 0.5, 1, 0.5, 1, 1, 1], 4)}
    <polygons material="cloth">${input('VERTEX', 'square-vertices')}${input('TEXCOORD', 'uv')}
    ${input('COLOR', 'paint', 1)}<p>0 0 1 1 2 1 3 1</p></polygons>`;
  const libraries = [
    library('images', ...images),
    library(
      'effects',
      `<effect id="fx"><profile_COMMON><technique><phong>${shading}</phong></technique></profile_COMMON></effect>`,
    ),
    library('materials', '<material id="cloth"><instance_effect url="#fx"/></material>'),
    library('geometries', geometry('square', SQUARE, faces)),
  ];
  return read(
    collada('<node><instance_geometry url="#square"/></node>', libraries.join('')),
    'a.dae',
  );
}

function exported(asset: Asset) {
  const root = modelFromMeshes(surfaceOf(asset), asset.rig, []).document.getRoot();
  const [material] = root.listMaterials();
  const png = () => decodePng(material.getBaseColorTexture().getImage());
  return {
    material,
    colors: root.listMeshes()[0].listPrimitives()[0].getAttribute('COLOR_0')?.getArray(),
    channel: (k: number) => [...png().data.filter((_, i) => i % 4 === k)],
  };
}

/** Where a UV falls in the colour map, both from the bottom left: as drawn, and as exported. */
function tiled(asset: Asset, u: number, v: number): number[][] {
  const matrix = new Matrix3().fromArray(surfaceOf(asset).materials[0].tilings.map.matrix);
  const drawn = new Vector2(u, 1 - v).applyMatrix3(matrix);
  const info = exported(asset).material.getBaseColorTextureInfo();
  const transform = info.getExtension('KHR_texture_transform');
  // The extension's angle is anticlockwise on an image whose V runs down.
  const written = new Vector2(u, 1 - v)
    .multiply(new Vector2(...transform.getScale()))
    .rotateAround(new Vector2(), -transform.getRotation())
    .add(new Vector2(...transform.getOffset()));
  return [drawn, written].map(({ x, y }) => rounded([x, 1 - y]));
}

describe('vertex colours', () => {
  // 0.5 in sRGB is 0.214 in linear light.
  it('come from FBX, with white for a corner that has none', async () => {
    const { colors } = exported(await fbx([], [1, 0.5, 0, 1, 0, 0, 1, 0]));
    expect(rounded(colors, 3)).toEqual([1, 0.214, 0, 0, 0, 1, 0, 0, 1, 1, 1, 1]);
  });

  it('come from COLLADA', async () => {
    const { colors } = exported(await dae(''));
    expect(rounded(colors, 3).slice(0, 6)).toEqual([1, 0.214, 0.214, 0.214, 1, 1]);
  });

  it.each([
    ['was never painted', [], [0, 0, 0, 1]],
    ['is a mask under a texture', ['cloth.png'], [0.5, 0, 0, 1]],
  ])('are left out where the layer %s', async (_, maps, color) => {
    const scene = new FbxScene();
    const model = scene.model('square', 0n, {}, 'Mesh');
    const layer = layerElement('Color', 'AllSame', doubles('Colors', color));
    scene.geometry(model, SQUARE, [[0, 1, 2, 3]], [layer]);
    const material = scene.connect(scene.add('Material', 'cloth'), model);
    for (const path of maps) scene.texture(material, 'DiffuseColor', path);
    expect(exported(await read(scene.encode(), 'a.fbx')).colors).toBeUndefined();
  });
});

describe('tiling', () => {
  it.each<[FbxProps, number[]]>([
    [{ Scaling: [4, 2, 1], Translation: [0.25, 0.5, 0] }, [4.25, 1]],
    [{ Scaling: [4, 2, 1], Rotation: [0, 0, 90] }, [-0.5, 4]],
    [{ Scaling: [3, 3, 1], TextureScalingPivot: [0.5, 0.5, 0] }, [2, -0.25]],
    [{ Scaling: [4, 2, 1], UVSwap: 1 }, [0.5, 4]],
  ])('follows an FBX texture with %j', async (props, expected) => {
    const asset = await fbx([['DiffuseColor', 'cloth.png', props]]);
    expect(tiled(asset, 1, 0.25)).toEqual([expected, expected]);
  });

  it('follows the Mapping node of a texture from Blender', async () => {
    // As Blender 3.4 writes a scale of 4 by 2 and a quarter turn.
    const props = { Scaling: [0.25, 0.5, 1], Rotation: [0, 0, -Math.PI / 2] };
    const creator = 'Blender (stable FBX IO) - 3.4.1 - 4.37.5';
    const asset = await fbx([['DiffuseColor', 'cloth.png', props]], [], creator);
    expect(tiled(asset, 1, 0.25)[0]).toEqual([-0.5, 4]);
  });

  it("follows a COLLADA texture's repeats and offsets", async () => {
    const asset = await dae(`<diffuse><texture texture="cloth.png"><extra><technique profile="MAYA">
      <repeatU>4</repeatU><repeatV>2</repeatV><offsetV>0.25</offsetV></technique></extra></texture></diffuse>`);
    expect(tiled(asset, 1, 0.25)).toEqual([
      [4, 0.75],
      [4, 0.75],
    ]);
  });
});

describe("an opacity map becomes the export's alpha", () => {
  it.each(['grey.png', 'alpha.png'])('from %s', async (path) => {
    const { material, channel } = exported(
      await fbx([
        ['DiffuseColor', 'cloth.png'],
        ['TransparentColor', path],
      ]),
    );
    expect(channel(0)).toEqual([255, 255, 0, 0]);
    expect(channel(3)).toEqual([255, 255, 0, 0]);
    expect([material.getAlphaMode(), material.getAlpha()]).toEqual(['MASK', 1]);
  });

  it('with a JPEG colour map', async () => {
    const { channel } = exported(
      await fbx([
        ['DiffuseColor', 'cloth.jpg'],
        ['TransparencyFactor', 'grey.png'],
      ]),
    );
    expect([channel(0), channel(3)]).toEqual([
      [200, 200, 200, 200],
      [255, 255, 0, 0],
    ]);
  });

  it('when only the colour map is tiled', async () => {
    const { material, channel } = exported(
      await fbx([
        ['DiffuseColor', 'cloth.png', { Scaling: [2, 1, 1] }],
        ['TransparentColor', 'grey.png'],
      ]),
    );
    expect([channel(0), channel(3)]).toEqual([
      [255, 0, 255, 0],
      [255, 255, 0, 0],
    ]);
    expect(material.getBaseColorTextureInfo().listExtensions()).toEqual([]);
  });

  it.each([
    ['A_ONE', [255, 255, 0, 0]],
    ['RGB_ZERO', [0, 0, 255, 255]],
  ])("in COLLADA's mode %s", async (mode, expected) => {
    const asset = await dae(
      `<transparent opaque="${mode}"><texture texture="grey.png"/></transparent>`,
    );
    expect(exported(asset).channel(3)).toEqual(expected);
  });

  it('unless it is the same image as the colour map', async () => {
    const asset = await fbx([
      ['DiffuseColor', 'cloth.png'],
      ['TransparentColor', 'cloth.png'],
    ]);
    expect(exported(asset).material.getAlphaMode()).toBe('OPAQUE');
  });
});
