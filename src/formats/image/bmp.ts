import {
  BGR555,
  BGR888,
  BGRA8888,
  createPixels,
  damagedImage,
  fillUnusedAlpha,
  type Masks,
  maskUnpacker,
  type Pixels,
  packedValue,
  paint,
  rowOf,
  unpackRun,
  unsupportedImage,
  viewOf,
} from './pixels';

const PLAIN = 0;
const RLE8 = 1;
const RLE4 = 2;
const BITFIELDS = 3;
const ALPHA_BITFIELDS = 6;
const FILE_HEADER_BYTES = 14;
const OS2_HEADER_BYTES = 12;

interface BmpHeader {
  size: number;
  width: number;
  height: number;
  topDown: boolean;
  bits: number;
  compression: number;
  pixelsAt: number;
}

export function isBmp(bytes: Uint8Array): boolean {
  return bytes[0] === 0x42 && bytes[1] === 0x4d;
}

/** Keeps the fourth byte of plain 32-bit pixels as alpha, as MMD does and browsers do not. */
export function decodeBmp(bytes: Uint8Array): Pixels {
  const header = readHeader(bytes);
  const { bits, compression } = header;
  const runLength = (compression === RLE8 && bits === 8) || (compression === RLE4 && bits === 4);
  if (runLength) return decodeRuns(bytes, header);
  const known = [PLAIN, BITFIELDS, ALPHA_BITFIELDS].includes(compression);
  if (!known || ![1, 2, 4, 8, 16, 24, 32].includes(bits)) {
    throw unsupportedImage(`BMP ${bits} bpp, compression ${compression}`);
  }
  return decodeRows(bytes, header);
}

function readHeader(bytes: Uint8Array): BmpHeader {
  const start = viewOf(bytes, FILE_HEADER_BYTES + OS2_HEADER_BYTES);
  const pixelsAt = start.getUint32(10, true);
  const size = start.getUint32(14, true);
  if (size === OS2_HEADER_BYTES) {
    const [width, height, bits] = [18, 20, 24].map((at) => start.getUint16(at, true));
    return { size, width, height, topDown: false, bits, compression: PLAIN, pixelsAt };
  }
  const view = viewOf(bytes, FILE_HEADER_BYTES + Math.max(size, 40));
  const height = view.getInt32(22, true);
  return {
    size,
    width: view.getInt32(18, true),
    height: Math.abs(height),
    topDown: height < 0,
    bits: view.getUint16(28, true),
    compression: view.getUint32(30, true),
    pixelsAt,
  };
}

function readPalette(bytes: Uint8Array, { size, bits }: BmpHeader): Uint8Array {
  const palette = new Uint8Array(4 << bits);
  const stride = size === OS2_HEADER_BYTES ? 3 : 4;
  const entries = bytes.subarray(FILE_HEADER_BYTES + size);
  unpackRun(palette, entries, 1 << bits, stride, maskUnpacker(3, BGR888));
  return palette;
}

function readMasks(bytes: Uint8Array, { size, bits, compression }: BmpHeader): Masks {
  if (compression === PLAIN) return bits === 32 ? BGRA8888 : bits === 24 ? BGR888 : BGR555;
  const hasAlpha = size >= 56 || compression === ALPHA_BITFIELDS;
  const view = viewOf(bytes, hasAlpha ? 70 : 66);
  const mask = (k: number): number => view.getUint32(54 + 4 * k, true);
  return [mask(0), mask(1), mask(2), hasAlpha ? mask(3) : 0];
}

function decodeRows(bytes: Uint8Array, header: BmpHeader): Pixels {
  const { width, height, topDown, bits, pixelsAt } = header;
  const stride = 4 * Math.ceil((width * bits) / 32);
  viewOf(bytes, pixelsAt + stride * (height - 1) + Math.ceil((width * bits) / 8));
  const pixels = createPixels(width, height);
  const palette = bits <= 8 ? readPalette(bytes, header) : undefined;
  const unpack = maskUnpacker(bits / 8, readMasks(bytes, header));
  for (let y = 0; y < height; y++) {
    const out = rowOf(pixels, topDown ? y : height - 1 - y);
    const row = bytes.subarray(pixelsAt + y * stride);
    if (!palette) unpackRun(out, row, width, bits / 8, unpack);
    else for (let x = 0; x < width; x++) paint(out, 4 * x, palette, packedValue(row, 0, x, bits));
  }
  fillUnusedAlpha(pixels);
  return pixels;
}

const END_OF_ROW = 0;
const END_OF_IMAGE = 1;
const SKIP = 2;

/** Pixels that the runs skip stay transparent. */
function decodeRuns(bytes: Uint8Array, header: BmpHeader): Pixels {
  const { width, height, topDown, bits } = header;
  const pixels = createPixels(width, height);
  const palette = readPalette(bytes, header);
  let at = header.pixelsAt;
  let x = 0;
  let y = 0;
  const put = (index: number): void => {
    const row = topDown ? y : height - 1 - y;
    if (x < width) paint(pixels.data, 4 * (row * width + x), palette, index);
    x++;
  };
  while (y < height) {
    if (at + 2 > bytes.length) throw damagedImage();
    const count = bytes[at++];
    const code = bytes[at++];
    if (count > 0) {
      for (let i = 0; i < count; i++) put(packedValue(bytes, at - 1, i % (8 / bits), bits));
    } else if (code === END_OF_IMAGE) {
      break;
    } else if (code === END_OF_ROW) {
      x = 0;
      y++;
    } else if (code === SKIP) {
      x += bytes[at++] ?? 0;
      y += bytes[at++] ?? 0;
    } else {
      for (let i = 0; i < code; i++) put(packedValue(bytes, at, i, bits));
      at += 2 * Math.ceil((code * bits) / 16);
    }
  }
  return pixels;
}
