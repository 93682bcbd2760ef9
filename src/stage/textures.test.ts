import { afterEach, expect, it, vi } from 'vitest';
import type { Warning } from '../base/problem';
import { loadPicture } from './textures';

afterEach(() => void vi.unstubAllGlobals());

/** Loads an image in a browser whose decoder finds it to be `side` pixels square. */
async function load(hex: string, side: number) {
  const bitmap = { width: side, height: side, close: vi.fn() };
  const decode = vi.fn(async () => bitmap);
  vi.stubGlobal('createImageBitmap', decode);
  const warnings: Warning[] = [];
  const bytes = Buffer.from(hex.replaceAll(' ', ''), 'hex');
  const picture = await loadPicture({ name: 'skin', bytes }, warnings);
  return { picture, bitmap, decode, said: warnings.map(({ message }) => message).join() };
}

const png = (size: string): string => `89504e470d0a1a0a 0000000d 49484452 ${size} 0806000000`;
/** A comment that holds the bytes of a frame header, a Huffman table, padding, then the frame. */
const jpeg = (size: string): string =>
  `ffd8 fffe 000b ffc0001108ffffffff ffc4 0007 ffffffffff ffffc2 0011 08 ${size} 03`;

it.each([
  ['PNG', png('00007530 00004e20')],
  ['JPEG', jpeg('4e20 7530')],
])('refuses a %s that is too large before it is decoded', async (_, hex) => {
  const { picture, decode, said } = await load(hex, 1);
  expect(picture).toBeUndefined();
  expect(said).toContain('30000 × 20000');
  expect(decode).not.toHaveBeenCalled();
});

it.each([
  ['a PNG at the limit', png('00002000 00002000')],
  ['a JPEG at the limit', jpeg('2000 2000')],
  ['a header that is cut short', 'ffd8 ffc0 0011 08'],
])('leaves %s to the browser', async (_, hex) => {
  const { picture, bitmap } = await load(hex, 8192);
  expect(picture?.texture.image).toBe(bitmap);
  expect(bitmap.close).not.toHaveBeenCalled();
});

it('frees an image of another kind that turns out to be too large', async () => {
  const { bitmap, said } = await load(Buffer.from('RIFF....WEBP').toString('hex'), 8193);
  expect(said).toContain('8193 × 8193');
  expect(bitmap.close).toHaveBeenCalled();
});
