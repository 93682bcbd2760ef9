import { InputError } from '../../base/problem';
import { text } from '../../base/text';

/** Rows from the top down, 4 bytes a pixel: red, green, blue and straight alpha. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8Array;
}

/** The masks of red, green, blue and alpha in a little-endian pixel. No alpha mask means opaque. */
export type Masks = readonly [red: number, green: number, blue: number, alpha: number];

export const BGR555: Masks = [0x7c00, 0x03e0, 0x001f, 0];
export const BGR888: Masks = [0xff0000, 0xff00, 0xff, 0];
export const BGRA8888: Masks = [0xff0000, 0xff00, 0xff, 0xff000000];

export const MOST_PIXELS = 8192 * 8192;

export function checkImageSize(width: number, height: number): void {
  if (width <= 0 || height <= 0) throw damagedImage();
  if (width * height > MOST_PIXELS) {
    const cause = text`The image is ${width} × ${height}, and the limit is 8192 × 8192 pixels.`;
    throw new InputError('limit', cause);
  }
}

export function createPixels(width: number, height: number): Pixels {
  checkImageSize(width, height);
  return { width, height, data: new Uint8Array(4 * width * height) };
}

export function damagedImage(): InputError {
  return new InputError('image-damaged', text`The image is damaged or cut short.`);
}

export function unknownImage(): InputError {
  return new InputError('image-unknown', text`It is not a PNG, JPEG, BMP, TGA or DDS image.`);
}

export function unsupportedImage(kind: string): InputError {
  return new InputError(
    'image-unsupported',
    text`Images of this kind (${kind}) are not supported.`,
  );
}

/** A view of `bytes`, which must be at least `length` long. */
export function viewOf(bytes: Uint8Array, length: number): DataView {
  if (bytes.length < length) throw damagedImage();
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Writes the pixel that is at `from` in `source` as RGBA at `to` in `out`. */
export type Unpack = (out: Uint8Array, to: number, source: Uint8Array, from: number) => void;

/** Fast paths: nearly every large texture is BGR or BGRA, and the user waits while it decodes. */
function unpackBgr(out: Uint8Array, to: number, source: Uint8Array, from: number): void {
  out[to] = source[from + 2];
  out[to + 1] = source[from + 1];
  out[to + 2] = source[from];
  out[to + 3] = 255;
}

function unpackBgra(out: Uint8Array, to: number, source: Uint8Array, from: number): void {
  unpackBgr(out, to, source, from);
  out[to + 3] = source[from + 3];
}

export function maskUnpacker(bytesPerPixel: number, masks: Masks): Unpack {
  if (masks === BGR888) return unpackBgr;
  if (masks === BGRA8888) return unpackBgra;
  const shifts = masks.map((mask) => 31 - Math.clz32(mask & -mask));
  const scales = masks.map((mask, k) => 255 / (mask >>> shifts[k]));
  const absent = [0, 0, 0, 255];
  return (out, to, source, from) => {
    let value = 0;
    for (let k = 0; k < bytesPerPixel; k++) value |= source[from + k] << (8 * k);
    for (let k = 0; k < 4; k++) {
      out[to + k] = masks[k] ? ((value & masks[k]) >>> shifts[k]) * scales[k] + 0.5 : absent[k];
    }
  };
}

/** Unpacks `count` pixels that lie `stride` bytes apart from the start of `source`. */
export function unpackRun(
  out: Uint8Array,
  source: Uint8Array,
  count: number,
  stride: number,
  unpack: Unpack,
): void {
  for (let i = 0; i < count; i++) unpack(out, 4 * i, source, stride * i);
}

/** Copies an entry of an RGBA palette. An index past its end gives transparent black. */
export function paint(out: Uint8Array, to: number, palette: Uint8Array, index: number): void {
  for (let k = 0; k < 4; k++) out[to + k] = palette[4 * index + k] ?? 0;
}

/** Value `index` of the row at `row`, where values of up to 8 bits fill each byte from the top. */
export function packedValue(
  source: ArrayLike<number>,
  row: number,
  index: number,
  bits: number,
): number {
  const bit = index * bits;
  return (source[row + (bit >> 3)] >> (8 - bits - (bit & 7))) & ((1 << bits) - 1);
}

export function rowOf({ width, data }: Pixels, y: number): Uint8Array {
  return data.subarray(4 * width * y, 4 * width * (y + 1));
}

/** Many programs write 32-bit BMP and TGA with the fourth byte left at 0, meaning no alpha. */
export function fillUnusedAlpha({ data }: Pixels): void {
  for (let at = 3; at < data.length; at += 4) if (data[at] !== 0) return;
  for (let at = 3; at < data.length; at += 4) data[at] = 255;
}
