import { describe, expect, it } from 'vitest';
import { animation, collada, geometry, input, library, source } from '../../testing/dae';
import {
  drawnVertices,
  NO_FILES,
  placeOf,
  rounded,
  surfaceOf,
  warningCodes,
} from '../../testing/read-scene';
import { readDae } from './read';

const SQUARE = [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0];
const VERTEX = input('VERTEX', 'square-vertices');
const IMAGE = 'file:///C:/My%20Art/skin.png';
const shift = (x: number, y: number): number[] => [1, 0, 0, x, 0, 1, 0, y, 0, 0, 1, 0, 0, 0, 0, 1];

function edited(file: Uint8Array, pattern: RegExp, change: (found: string) => string): Uint8Array {
  return Buffer.from(Buffer.from(file).toString().replace(pattern, change));
}

/** A textured square, morphed and then skinned to a joint that was bound at y = 1 and saved at 4. */
const CHARACTER = collada(
  `<node id="n1" sid="bone0" name="root" type="JOINT"><translate sid="t">0 4 0</translate></node>
  <node name="body"><instance_controller url="#skin"><skeleton>#n1</skeleton><bind_material>
  <technique_common><instance_material symbol="slot" target="#paint"/></technique_common>
  </bind_material></instance_controller></node>`,
  [
    library('images', `<image id="picture"><init_from>${IMAGE}</init_from></image>`),
    library(
      'effects',
      `<effect id="fx"><profile_COMMON>
      <newparam sid="surface"><surface type="2D"><init_from>picture</init_from></surface></newparam>
      <newparam sid="sampler"><sampler2D><source>surface</source></sampler2D></newparam>
      <technique sid="common"><phong><diffuse><texture texture="sampler"/></diffuse>
      <transparent opaque="RGB_ZERO"><color>0.25 0.25 0.25 1</color></transparent>
      </phong></technique></profile_COMMON></effect>`,
    ),
    library('materials', '<material id="paint"><instance_effect url="#fx"/></material>'),
    library(
      'geometries',
      geometry(
        'square',
        SQUARE,
        `${source('uv', [0, 0, 1, 0.25], 2)}<polylist material="slot">${VERTEX}
        ${input('TEXCOORD', 'uv', 1)}<vcount>4</vcount><p>0 1 1 0 2 0 3 0</p></polylist>`,
      ),
      geometry('smile', SQUARE.with(2, 2)),
    ),
    library(
      'controllers',
      `<controller id="morph"><morph source="#square">${source('targets', ['smile'])}
      ${source('amounts', [0])}<targets>${input('MORPH_TARGET', 'targets')}
      ${input('MORPH_WEIGHT', 'amounts')}</targets></morph></controller>`,
      `<controller id="skin"><skin source="#morph">
      <bind_shape_matrix>${shift(5, 0).join(' ')}</bind_shape_matrix>
      ${source('joints', ['bone0'])}${source('binds', shift(0, -1), 16)}${source('weights', [1])}
      <joints>${input('JOINT', 'joints')}${input('INV_BIND_MATRIX', 'binds')}</joints>
      <vertex_weights>${input('JOINT', 'joints')}${input('WEIGHT', 'weights', 1)}
      <vcount>1 1 1 1</vcount><v>0 0 0 0 0 0 0 0</v></vertex_weights></skin></controller>`,
    ),
    library(
      'animations',
      animation('a', 'n1/t.X', { INPUT: [0, 1], OUTPUT: [0, 2] }),
      animation('b', 'amounts(0)', { INPUT: [0, 1], OUTPUT: [0, 1] }),
    ),
  ].join(''),
);

describe('COLLADA scenes', () => {
  it('rest in the bind pose, and play skins and morphs over the saved pose', async () => {
    const asset = await readDae(CHARACTER, NO_FILES);
    expect(asset.rig.morphs).toEqual([{ name: 'smile' }]);
    expect(rounded(placeOf(asset, 'root'))).toEqual([0, 1, 0]);
    expect(rounded(drawnVertices(asset)[0])).toEqual([5, 0, 0]);
    expect(rounded(drawnVertices(asset, 0.5)[0])).toEqual([6, 3, 1]);
  });

  it('ask for an image by its path as written', async () => {
    const bytes = Uint8Array.of(1);
    const asset = await readDae(CHARACTER, {
      resolve: async (path) => (path === IMAGE ? bytes : undefined),
    });
    const { images, materials, meshes } = surfaceOf(asset);
    expect(images).toEqual([{ name: IMAGE, bytes }]);
    expect(materials).toMatchObject([{ map: 0, color: [1, 1, 1, expect.closeTo(0.75)] }]);
    expect(rounded(meshes[0].uvs?.subarray(0, 2) ?? [])).toEqual([1, 0.75]);
    expect(warningCodes(await readDae(CHARACTER, NO_FILES))).toEqual(['missing-texture']);
  });

  it.each([
    ['triangles', '0 1 2 0 2 3', [0, 1, 2, 0, 2, 3]],
    ['polygons', '0 1 2 3', [0, 1, 2, 0, 2, 3]],
    ['trifans', '0 1 2 3', [0, 1, 2, 0, 2, 3]],
    ['tristrips', '0 1 3 2', [0, 1, 2, 2, 1, 3]],
  ])('read %s in an instanced node', async (tag, list, indices) => {
    const libraries =
      library(
        'geometries',
        geometry('square', SQUARE, `<${tag}>${VERTEX}<p>${list}</p></${tag}>`),
      ) + library('nodes', '<node id="part"><instance_geometry url="#square"/></node>');
    const copy = (x: number): string =>
      `<node><translate>${x} 0 0</translate><instance_node url="#part"/></node>`;
    const asset = await readDae(collada(copy(1) + copy(7), libraries), NO_FILES);
    expect([...surfaceOf(asset).meshes[0].indices]).toEqual(indices);
    expect([0, 1].map((mesh) => drawnVertices(asset, undefined, mesh)[0][0])).toEqual([1, 7]);
  });

  it.each([
    ['X_UP', [-1, 0.5, 1.5]],
    ['Y_UP', [0.5, 1, 1.5]],
    ['Z_UP', [0.5, 1.5, -1]],
  ])('stand upright from %s', async (up, expected) => {
    const header = `<unit meter="0.5"/><up_axis>${up}</up_axis>`;
    const asset = await readDae(
      collada('<node id="a"><translate>1 2 3</translate></node>', '', header),
      NO_FILES,
    );
    expect(rounded(placeOf(asset, 'a'))).toEqual(expected);
    expect(asset.stated).toEqual({ unit: true, up: true, roles: false });
  });

  it.each([
    ['ISO-8859-1', Buffer.from('Tête', 'latin1'), 'Tête'],
    ['windows-1251', Buffer.of(0xd0, 0xf3, 0xea, 0xe0), 'Рука'],
    ['windows-1252', Buffer.of(0x8c, 0x69, 0x6c), 'Œil'],
    ['GB2312', Buffer.of(0xcd, 0xb7, 0xb2, 0xbf), '头部'],
    ['ISO-8859-1', Buffer.from('Tête'), 'Tête'],
    ['cp932', Buffer.of(0x93, 0xaa), '頭'],
    ['no-such-encoding', Buffer.from('Tête'), 'Tête'],
  ])(
    'read names in the %s that they declare, or in UTF-8 (%#)',
    async (encoding, name, expected) => {
      const file = Buffer.from(collada('<node name="NAME"/>'))
        .toString()
        .replace('utf-8', encoding);
      const bytes = Buffer.from(file.replace('NAME', name.toString('latin1')), 'latin1');
      expect((await readDae(bytes, NO_FILES)).rig.nodes[0].name).toBe(expected);
    },
  );

  it.each([
    ['as it was bound', ''],
    ['in another pose', '<rotate>0 0 1 20</rotate>'],
  ])('rest unmirrored when a skin was bound mirrored and saved %s', async (_, bend) => {
    // The toes are at z = 1 among the nodes, and at -1 in the skin.
    const mirrored = (y: number, z: number): number[] => shift(0, -y).with(10, -1).with(11, -z);
    const nodes = `<node sid="hips" type="JOINT"><translate>0 2 0</translate>
      <node sid="toes" type="JOINT"><translate>0 -2 1</translate>${bend}</node></node>
      <node><instance_controller url="#skin"/></node>`;
    const skin = `<controller id="skin"><skin source="#square">
      <bind_shape_matrix>${shift(0, 0).with(10, -1).with(11, -1).join(' ')}</bind_shape_matrix>
      ${source('joints', ['hips', 'toes'])}${source('weights', [1])}
      ${source('binds', [...mirrored(2, 0), ...mirrored(0, 1)], 16)}
      <joints>${input('JOINT', 'joints')}${input('INV_BIND_MATRIX', 'binds')}</joints>
      <vertex_weights>${input('JOINT', 'joints')}${input('WEIGHT', 'weights', 1)}
      <vcount>1 1 1 1</vcount><v>1 0 1 0 1 0 1 0</v></vertex_weights></skin></controller>`;
    const faces = `<polygons>${VERTEX}<p>0 1 2 3</p></polygons>`;
    const libraries =
      library('geometries', geometry('square', SQUARE, faces)) + library('controllers', skin);
    const asset = await readDae(collada(nodes, libraries), NO_FILES);
    expect(rounded(placeOf(asset, 'toes'))).toEqual([0, 0, 1]);
    expect(rounded(asset.rig.nodes[0].scale)).toEqual([1, 1, 1]);
    expect(rounded(drawnVertices(asset)[2])).toEqual([1, 1, 1]);
    expect([...surfaceOf(asset).meshes[0].indices]).toEqual([0, 1, 2, 0, 2, 3]);
  });

  it('accept bare ampersands and decimal commas', async () => {
    const asset = await readDae(
      collada('<node name="R&D &amp; Co"><translate>0,5 0 0</translate></node>'),
      NO_FILES,
    );
    expect(placeOf(asset, 'R&D & Co')).toEqual([0.5, 0, 0]);
  });

  it.each(['Left Arm', '左\u3000腕'])('find a joint that a skin lists as "%s"', async (name) => {
    const joints = [name, 'Left', 'Arm'];
    const nodes = joints.map((sid) => `<node sid="${sid}" type="JOINT"/>`).join('');
    const binds = [1, 2, 3].flatMap((x) => shift(-x, 0));
    const skin = `<controller id="skin"><skin source="#square">
      ${source('joints', joints)}${source('binds', binds, 16)}
      <joints>${input('JOINT', 'joints')}${input('INV_BIND_MATRIX', 'binds')}</joints>
      </skin></controller>`;
    const file = collada(
      `${nodes}<node><instance_controller url="#skin"/></node>`,
      library('geometries', geometry('square', SQUARE)) + library('controllers', skin),
    );
    const asset = await readDae(file, NO_FILES);
    expect(joints.map((joint) => placeOf(asset, joint)[0])).toEqual([1, 2, 3]);
  });

  it('take keywords in lower case', async () => {
    const stepped = collada(
      '<node id="a" type="JOINT"><translate sid="t">0 0 0</translate></node><node id="b"/>',
      library(
        'animations',
        animation('x', 'a/t.X', { INPUT: [0, 1], OUTPUT: [0, 2], INTERPOLATION: ['STEP', 'STEP'] }),
      ),
    );
    for (const file of [CHARACTER, stepped]) {
      const lower = edited(file, /(?<=semantic=")\w+|JOINT|STEP|RGB_ZERO/g, (w) => w.toLowerCase());
      expect(await readDae(lower, NO_FILES)).toEqual(await readDae(file, NO_FILES));
    }
  });
});

describe('bad COLLADA files', () => {
  it('expand no entity', async () => {
    const body = new TextDecoder().decode(collada('<node name="&a;"/>'));
    const declared = body.replace(
      '<COLLADA',
      '<!DOCTYPE COLLADA [<!ENTITY a "expanded">]><COLLADA',
    );
    const { rig } = await readDae(Buffer.from(declared), NO_FILES);
    expect(rig.nodes[0].name).toBe('&a;');
  });

  it.each([
    ['a node that instances itself', '<node id="a"><instance_node url="#a"/></node>'],
    ['endless nesting', '<node>'.repeat(50_000) + '</node>'.repeat(50_000)],
    [
      'instances that double at each level',
      Array.from(
        { length: 40 },
        (_, i) => `<node id="n${i}">${`<instance_node url="#n${i + 1}"/>`.repeat(2)}</node>`,
      ).join(''),
    ],
  ])('hit a limit with %s', { timeout: 30_000 }, async (_, nodes) => {
    await expect(readDae(collada(nodes), NO_FILES)).rejects.toMatchObject({ code: 'limit' });
  });

  it.each([
    '<node<',
    '<node><translate>0 O 0</translate></node>',
    '<node><translate>0 0</translate></node>',
  ])('give the line of %s, with any line endings', async (mistake) => {
    for (const end of ['\n', '\r\n', '\r']) {
      const file = Buffer.concat([Buffer.from('\n\n'), collada(mistake)]);
      const saved = edited(file, /\n/g, () => end);
      await expect(readDae(saved, NO_FILES)).rejects.toThrow(/line 7\b/);
    }
  });

  it('are refused when cut short', async () => {
    for (let length = 0; length < CHARACTER.length; length += 97) {
      await expect(readDae(CHARACTER.subarray(0, length), NO_FILES)).rejects.toMatchObject({
        name: 'InputError',
      });
    }
  });
});
