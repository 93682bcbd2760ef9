import { readFileSync } from 'node:fs';
import { decode, encode } from 'fast-png';
import { TGALoader } from 'three/addons/loaders/TGALoader.js';
import { describe, expect, it } from 'vitest';
import { corpusPath, hasCorpus } from '../../testing/corpus';
import { expectToWithstand } from '../../testing/damage';
import { alphaOf, decodeImage, toWebImage } from '.';

const RED = [255, 0, 0, 255];
const GREEN = [0, 255, 0, 255];
const BLUE = [0, 0, 255, 255];
const WHITE = [255, 255, 255, 255];
const CLEAR = [0, 0, 0, 0];

const u16 = (value: number): number[] => [value & 255, (value >> 8) & 255];
const u32 = (value: number): number[] => [...u16(value), ...u16(value >> 16)];
const ascii = (word: string): number[] => [...word].map((letter) => letter.charCodeAt(0));
const zeros = (count: number): number[] => new Array(count).fill(0);

type ImageSize = [width: number, height: number];

/** `table` is the palette or the masks. */
function bmp(
  [width, height]: ImageSize,
  bits: number,
  compression: number,
  table: number[],
  body: number[],
): Uint8Array {
  const start = [...ascii('BM'), ...zeros(8), ...u32(54 + table.length), ...u32(40)];
  const info = [...u32(width), ...u32(height), ...u16(1), ...u16(bits), ...u32(compression)];
  return Uint8Array.from([...start, ...info, ...zeros(20), ...table, ...body]);
}

function tga(
  size: ImageSize,
  kind: number,
  bits: number,
  flags: number,
  body: number[],
  palette = zeros(5),
): Uint8Array {
  const start = [0, Number(palette[2] > 0), kind, ...palette, ...zeros(4)];
  return Uint8Array.from([...start, ...size.flatMap(u16), bits, flags, ...body]);
}

function dds([width, height]: ImageSize, format: string | number[], body: number[]): Uint8Array {
  const start = [...ascii('DDS '), ...zeros(8), ...u32(height), ...u32(width), ...zeros(60)];
  const layout =
    typeof format === 'string'
      ? [...u32(4), ...ascii(format), ...zeros(20)]
      : [...u32(0x41), ...zeros(4), ...format.flatMap(u32)];
  return Uint8Array.from([...start, ...layout, ...zeros(20), ...body]);
}

const RGB_PALETTE = [0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 0];
/** Red, blue, and then codes 0, 1, 2 and 3 along the first row. */
const RED_TO_BLUE = [...u16(0xf800), ...u16(0x001f), 0b11100100, 0, 0, 0];
const fade = (...alphas: number[]): number[][] =>
  [RED, BLUE, [170, 0, 85], [85, 0, 170]].map(([r, g, b], i) => [r, g, b, alphas[i]]);

const CASES: [name: string, file: Uint8Array, pixels: number[][]][] = [
  [
    '24-bit BMP, bottom row first',
    bmp([1, 2], 24, 0, [], [255, 0, 0, 0, 0, 0, 255, 0]),
    [RED, BLUE],
  ],
  ['top-down BMP', bmp([1, -2], 24, 0, [], [255, 0, 0, 0, 0, 0, 255, 0]), [BLUE, RED]],
  ['32-bit BMP with alpha', bmp([1, 1], 32, 0, [], [1, 2, 3, 4]), [[3, 2, 1, 4]]],
  ['32-bit BMP with unused alpha', bmp([1, 1], 32, 0, [], [0, 0, 255, 0]), [RED]],
  ['555 BMP', bmp([2, 1], 16, 0, [], [...u16(0x7c00), ...u16(0x03e0)]), [RED, GREEN]],
  ['565 BMP', bmp([1, 1], 16, 3, [0xf800, 0x07e0, 0x1f].flatMap(u32), u32(0x07e0)), [GREEN]],
  ['1-bit BMP', bmp([3, 1], 1, 0, RGB_PALETTE.slice(0, 8), u32(0b10100000)), [GREEN, RED, GREEN]],
  ['4-bit BMP', bmp([3, 1], 4, 0, RGB_PALETTE, [0x21, 0x00, 0, 0]), [BLUE, GREEN, RED]],
  [
    'RLE8 BMP',
    bmp([3, 2], 8, 1, RGB_PALETTE, [0, 3, 0, 1, 2, 0, 0, 0, 0, 2, 1, 0, 2, 1, 0, 1]),
    [CLEAR, GREEN, GREEN, RED, GREEN, BLUE],
  ],
  ['RLE4 BMP', bmp([3, 1], 4, 2, RGB_PALETTE, [3, 0x12, 0, 1]), [GREEN, BLUE, GREEN]],
  ['TGA, bottom row first', tga([1, 2], 2, 24, 0, [255, 0, 0, 0, 0, 255]), [RED, BLUE]],
  ['TGA from the top right', tga([2, 1], 2, 24, 0x30, [255, 0, 0, 0, 0, 255]), [RED, BLUE]],
  [
    'TGA whose run crosses rows',
    tga([2, 2], 10, 24, 0x20, [0x82, 0, 0, 255, 0, 255, 0, 0]),
    [RED, RED, RED, BLUE],
  ],
  ['grey TGA', tga([1, 1], 3, 8, 0, [9]), [[9, 9, 9, 255]]],
  ['16-bit TGA', tga([2, 1], 2, 16, 1, [...u16(0xfc00), ...u16(0)]), [RED, CLEAR]],
  [
    'TGA with a 32-bit palette from index 5',
    tga([1, 1], 1, 8, 8, [0, 0, 0, 0, 1, 2, 3, 4, 6], [5, 0, 2, 0, 32]),
    [[3, 2, 1, 4]],
  ],
  ['DXT1', dds([4, 1], 'DXT1', RED_TO_BLUE), fade(255, 255, 255, 255)],
  ['DXT1 with a hole', dds([2, 1], 'DXT1', [0, 0, 255, 255, 0b1101, 0, 0, 0]), [WHITE, CLEAR]],
  ['DXT3', dds([4, 1], 'DXT3', [0x10, 0xf8, ...zeros(6), ...RED_TO_BLUE]), fade(0, 17, 136, 255)],
  [
    'DXT5',
    dds([4, 1], 'DXT5', [210, 70, ...u32(0o7210), 0, 0, ...RED_TO_BLUE]),
    fade(210, 70, 190, 90),
  ],
  [
    'DXT5 with both extremes',
    dds([4, 1], 'DXT5', [50, 100, ...u32(0o7652), 0, 0, ...RED_TO_BLUE]),
    fade(60, 90, 0, 255),
  ],
  [
    'plain DDS',
    dds([1, 1], [32, 0xff0000, 0xff00, 0xff, 0xff000000], [1, 2, 3, 4]),
    [[3, 2, 1, 4]],
  ],
  [
    'grey PNG with alpha',
    encode({ width: 1, height: 1, channels: 2, data: Uint8Array.of(7, 9) }),
    [[7, 7, 7, 9]],
  ],
  [
    '16-bit PNG',
    encode({ width: 1, height: 1, channels: 3, depth: 16, data: Uint16Array.of(65535, 0, 0) }),
    [RED],
  ],
  [
    'PNG with a palette',
    encode({ width: 2, height: 1, channels: 1, data: Uint8Array.of(1, 0), palette: [CLEAR, BLUE] }),
    [BLUE, CLEAR],
  ],
];

describe('decodeImage', () => {
  it.each(CASES)('reads a %s', (_, file, pixels) => {
    expect([...decodeImage(file).data]).toEqual(pixels.flat());
  });

  it('refuses a size that the bytes cannot fill', () => {
    expect(() => decodeImage(bmp([8000, 8000], 24, 0, [], [0]))).toThrow(/cut short/);
    expect(() => decodeImage(tga([8000, 8000], 10, 24, 0, [0]))).toThrow(/cut short/);
    expect(() => decodeImage(dds([8000, 8000], 'DXT1', [0]))).toThrow(/cut short/);
    expect(() => decodeImage(bmp([1e6, 1e6], 8, 1, [], [0, 1]))).toThrow(/limit is 8192/);
  });

  it.each(CASES)('gives pixels or a clear error for any damage to a %s', (_, file) =>
    expectToWithstand(file, (bytes) => {
      const { width, height, data } = decodeImage(bytes);
      expect(data.length).toBe(4 * width * height);
    }),
  );

  it.skipIf(!hasCorpus)('agrees with three.js on a real run-length TGA', () => {
    const file = new Uint8Array(readFileSync(corpusPath('models/mokou/moko_hair_01.tga')));
    const { data } = new TGALoader().parse(file.buffer) as unknown as { data: Uint8Array };
    expect(Buffer.compare(decodeImage(file).data, data)).toBe(0);
  });
});

describe('toWebImage', () => {
  it('passes JPEG through and turns the rest into PNG', () => {
    const jpeg = Uint8Array.of(0xff, 0xd8, 0xff, 0xe0);
    expect(toWebImage(jpeg)).toEqual({ bytes: jpeg, mimeType: 'image/jpeg' });
    const { bytes, mimeType } = toWebImage(bmp([1, 1], 32, 0, [], [1, 2, 3, 4]));
    expect([mimeType, ...decode(bytes).data]).toEqual(['image/png', 3, 2, 1, 4]);
  });
});

describe('alphaOf', () => {
  const strip = (...alphas: number[]): Uint8Array =>
    encode({
      width: alphas.length,
      height: 1,
      data: Uint8Array.from(alphas.flatMap((a) => [0, 0, 0, a])),
    });

  it('tells opaque, cut-out and translucent images apart', () => {
    expect(alphaOf(strip(255, 254))).toBe('opaque');
    expect(alphaOf(strip(0, 128, ...new Array(20).fill(255)))).toBe('mask');
    expect(alphaOf(strip(0, 100, 255))).toBe('blend');
  });

  it('looks only under the given triangles, whose UVs may wrap', () => {
    const under = (left: number): string =>
      alphaOf(strip(255, 100), { uvs: [left, 0, left + 0.5, 0, left, 1], indices: [0, 1, 2] });
    expect([0, 0.5, -1, 2.5].map(under)).toEqual(['opaque', 'blend', 'opaque', 'blend']);
  });
});
