import { describe, expect, it } from 'vitest';
import { FbxScene } from '../../testing/fbx';
import { BIG_ENDIAN_ENCODINGS, ENCODINGS } from '../../testing/fbx-records';
import { buildMixamo, MIXAMO_PNG, MIXAMO_ROWS, type MixamoOptions } from '../../testing/mixamo';
import {
  drawnVertices,
  NO_FILES,
  placeOf,
  rounded,
  surfaceOf,
  warningCodes,
} from '../../testing/read-scene';
import { readFbx } from './read';

const VARIANTS = [...ENCODINGS, ...BIG_ENDIAN_ENCODINGS].flatMap((encoding) =>
  [false, true].flatMap((viaBlender) =>
    [false, true].map((skin): MixamoOptions => ({ encoding, viaBlender, skin })),
  ),
);

describe("Mixamo's downloads", () => {
  it.each(VARIANTS)('rest in a T-pose and play their one take: %j', async (options) => {
    const asset = await readFbx(buildMixamo(options), NO_FILES);
    const { rig, clips } = asset;
    expect(rig.bones.map((node) => rig.nodes[node].name)).toEqual(
      MIXAMO_ROWS.map(([name]) => `mixamorig:${name}`),
    );
    for (const [name, , place] of MIXAMO_ROWS) {
      expect(rounded(placeOf(asset, `mixamorig:${name}`))).toEqual(
        rounded(place.map((cm) => cm / 100)),
      );
    }
    const name = options.viaBlender ? 'Armature|mixamo.com|Layer0' : 'mixamo.com';
    expect(clips).toMatchObject([{ name, durationSeconds: 1, fps: 30 }]);
    expect(rounded(placeOf(asset, 'mixamorig:LeftHand', 1))).toEqual([0.18, 0.9, 1.2]);
    expect(warningCodes(asset)).toEqual(['empty-take']);
    expect(asset.surface !== undefined).toBe(options.skin);
  });

  it.each(VARIANTS.filter(({ skin }) => skin))(
    'have their skin and texture: %j',
    async (options) => {
      const asset = await readFbx(buildMixamo(options), NO_FILES);
      const corner = 4 * MIXAMO_ROWS.findIndex(([name]) => name === 'LeftHand');
      expect(rounded(drawnVertices(asset)[corner])).toEqual([0.68, 1.4, 0]);
      expect(rounded(drawnVertices(asset, 1)[corner])).toEqual([0.14, 0.94, 1.2]);
      const { images, materials } = surfaceOf(asset);
      expect(images[0].bytes).toEqual(new Uint8Array(MIXAMO_PNG));
      expect(images[0].bytes?.buffer.byteLength).toBe(MIXAMO_PNG.length);
      expect(materials[0]).toMatchObject({ map: 0, color: [1, 1, 1, 1] });
    },
  );
});

describe('FBX encodings', () => {
  it.each(ENCODINGS)('%s keeps odd names, and ids that need all 64 bits', async (encoding) => {
    const names = ['左 "腕"; {1}', 'a::b', '__proto__'];
    const scene = new FbxScene({}, 2n ** 62n);
    names.reduce((parent, name) => scene.model(name, parent), 0n);
    const { rig } = await readFbx(scene.encode(encoding), NO_FILES);
    expect(rig.nodes.map(({ name, parent }) => [name, parent])).toEqual(
      names.map((name, i) => [name, i - 1]),
    );
  });

  it.each(['toLowerCase', 'toUpperCase'] as const)('reads ASCII keywords after %s', async (to) => {
    const bytes = buildMixamo({ encoding: 'ascii', skin: true });
    const edited = new TextDecoder().decode(bytes).replace(/^\s*\w+:/gm, (key) => key[to]());
    expect(await readFbx(Buffer.from(edited), NO_FILES)).toEqual(await readFbx(bytes, NO_FILES));
  });

  it('reads ASCII saved as UTF-16, with other line ends and no tabs', async () => {
    const bytes = buildMixamo({ encoding: 'ascii' });
    const edited = new TextDecoder().decode(bytes).replaceAll('\n', '\r').replaceAll('\t', '  ');
    const asset = await readFbx(Buffer.from(`\ufeff${edited}`, 'utf16le'), NO_FILES);
    expect(asset).toEqual(await readFbx(bytes, NO_FILES));
  });
});

describe('decimal commas in an ASCII FBX', () => {
  function write(translation: number[], values: number[]): string {
    const scene = new FbxScene({ UnitScaleFactor: 2.54 });
    const a = scene.model('a', 0n, { 'Lcl Translation': translation, Color: [0.5, 1, 1] });
    const X = values.map((value, key): [number, number] => [key, value]);
    scene.animate(scene.take('', 0, 2).layer, a, 'Lcl Rotation', { X });
    return new TextDecoder().decode(scene.encode('ascii')).replaceAll(', ', ',');
  }
  const read = (source: string) => readFbx(Buffer.from(source), NO_FILES);
  const withCommas = (source: string): string => source.replace(/(?<!FBX.*)\.(?=\d)/g, ',');

  it('are read as points when unambiguous', async () => {
    const clean = write([1.5, -2, -3.25], [10.5, 45.5, 90.25]);
    expect(await read(withCommas(clean))).toEqual(await read(clean));
  });

  it.each([
    ['Lcl Translation', write([1.5, 2, 3], [0, 1, 2])],
    ['KeyValueFloat', write([0, 0, 0], [10.5, 45, 90])],
  ])('are refused when "%s" is ambiguous', async (name, clean) => {
    const line = clean.split('\n').findIndex((each) => each.includes(name)) + 1;
    await expect(read(withCommas(clean))).rejects.toThrow(`"${name}" on line ${line} has too many`);
  });
});

describe('bad FBX files', () => {
  it('refuses FBX 6 with advice', async () => {
    const bytes = buildMixamo();
    new DataView(bytes.buffer).setUint32(23, 6100, true);
    await expect(readFbx(bytes, NO_FILES)).rejects.toThrow(/FBX 6\.1.*FBX Converter/);
  });

  it('refuses bones that are their own ancestors', async () => {
    const scene = new FbxScene();
    const a = scene.add('Model', 'a', 'LimbNode');
    scene.connect(a, scene.model('b', a));
    await expect(readFbx(scene.encode(), NO_FILES)).rejects.toMatchObject({ code: 'bone-cycle' });
  });

  it.each(ENCODINGS)('refuses a %s file that is cut short', async (encoding) => {
    const bytes = buildMixamo({ encoding });
    for (let length = 0; length < bytes.length - 200; length += 37 + (length >> 3)) {
      await expect(readFbx(bytes.subarray(0, length), NO_FILES)).rejects.toMatchObject({
        name: 'InputError',
      });
    }
  });
});
