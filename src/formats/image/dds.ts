import {
  BGR888,
  BGRA8888,
  createPixels,
  type Masks,
  maskUnpacker,
  type Pixels,
  paint,
  unpackRun,
  unsupportedImage,
  viewOf,
} from './pixels';

const HEADER_BYTES = 128;
const DX10_HEADER_BYTES = 148;
const HAS_ALPHA = 0x1;
const HAS_FOURCC = 0x4;
const LUMINANCE = 0x20000;

type Compression = 'DXT1' | 'DXT3' | 'DXT5';
type Layout = Compression | { bytes: number; masks: Masks };

const RGBA8888: Masks = [0xff, 0xff00, 0xff0000, 0xff000000];

/** By DXGI format number: the linear and the sRGB variant of each. */
const DX10_LAYOUTS: [formats: number[], layout: Layout][] = [
  [[28, 29], { bytes: 4, masks: RGBA8888 }],
  [[71, 72], 'DXT1'],
  [[74, 75], 'DXT3'],
  [[77, 78], 'DXT5'],
  [[87, 91], { bytes: 4, masks: BGRA8888 }],
  [[88, 93], { bytes: 4, masks: BGR888 }],
];

export function isDds(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, 4)) === 'DDS ';
}

/** Decodes the largest mip level of the first face. three.js's loader leaves blocks compressed. */
export function decodeDds(bytes: Uint8Array): Pixels {
  const view = viewOf(bytes, HEADER_BYTES);
  const height = view.getUint32(12, true);
  const width = view.getUint32(16, true);
  const [layout, bodyAt] = readLayout(bytes, view);
  const body = bytes.subarray(bodyAt);
  if (typeof layout === 'string') return decodeBlocks(body, width, height, layout);
  viewOf(body, width * height * layout.bytes);
  const pixels = createPixels(width, height);
  const unpack = maskUnpacker(layout.bytes, layout.masks);
  unpackRun(pixels.data, body, width * height, layout.bytes, unpack);
  return pixels;
}

function readLayout(bytes: Uint8Array, view: DataView): [layout: Layout, bodyAt: number] {
  const flags = view.getUint32(80, true);
  if (flags & HAS_FOURCC) {
    const code = String.fromCharCode(...bytes.subarray(84, 88));
    if (code === 'DXT1' || code === 'DXT3' || code === 'DXT5') return [code, HEADER_BYTES];
    if (code !== 'DX10') throw unsupportedImage(`DDS ${code.replace(/[^ -~]/g, '?')}`);
    const format = viewOf(bytes, DX10_HEADER_BYTES).getUint32(HEADER_BYTES, true);
    const layout = DX10_LAYOUTS.find(([formats]) => formats.includes(format))?.[1];
    if (!layout) throw unsupportedImage(`DDS DXGI ${format}`);
    return [layout, DX10_HEADER_BYTES];
  }
  const [bits, red, green, blue, alpha] = [88, 92, 96, 100, 104].map((at) =>
    view.getUint32(at, true),
  );
  if (![8, 16, 24, 32].includes(bits)) throw unsupportedImage(`DDS ${bits} bpp`);
  const grey = (flags & LUMINANCE) !== 0;
  const masks: Masks = [red, grey ? red : green, grey ? red : blue, flags & HAS_ALPHA ? alpha : 0];
  return [{ bytes: bits / 8, masks }, HEADER_BYTES];
}

function decodeBlocks(body: Uint8Array, width: number, height: number, kind: Compression): Pixels {
  const blockBytes = kind === 'DXT1' ? 8 : 16;
  viewOf(body, Math.ceil(width / 4) * Math.ceil(height / 4) * blockBytes);
  const pixels = createPixels(width, height);
  const palette = new Uint8Array(16);
  let block = 0;
  for (let top = 0; top < height; top += 4) {
    for (let left = 0; left < width; left += 4, block += blockBytes) {
      const colors = block + blockBytes - 8;
      readBlockPalette(palette, body, colors, kind === 'DXT1');
      for (let y = 0; y < Math.min(4, height - top); y++) {
        for (let x = 0; x < Math.min(4, width - left); x++) {
          const to = 4 * ((top + y) * width + left + x);
          paint(pixels.data, to, palette, (body[colors + 4 + y] >> (2 * x)) & 3);
          if (kind === 'DXT3') pixels.data[to + 3] = 17 * bitsAt(body, block, 4 * y + x, 4);
          if (kind === 'DXT5') pixels.data[to + 3] = interpolatedAlpha(body, block, 4 * y + x);
        }
      }
    }
  }
  return pixels;
}

const unpack565 = maskUnpacker(2, [0xf800, 0x07e0, 0x001f, 0]);

/** Two end colours and two between. In DXT1, ascending ends mean one between and one clear. */
function readBlockPalette(out: Uint8Array, body: Uint8Array, at: number, isDxt1: boolean): void {
  unpack565(out, 0, body, at);
  unpack565(out, 4, body, at + 2);
  const hasHole = isDxt1 && bitsAt(body, at, 0, 16) <= bitsAt(body, at, 1, 16);
  for (let k = 0; k < 4; k++) {
    const a = out[k];
    const b = out[4 + k];
    out[8 + k] = Math.round(hasHole ? (a + b) / 2 : (2 * a + b) / 3);
    out[12 + k] = hasHole ? 0 : Math.round((a + 2 * b) / 3);
  }
}

function interpolatedAlpha(body: Uint8Array, at: number, pixel: number): number {
  const a = body[at];
  const b = body[at + 1];
  const code = bitsAt(body, at + 2, pixel, 3);
  if (code < 2) return body[at + code];
  const steps = a > b ? 7 : 5;
  if (code > steps) return code === 6 ? 0 : 255;
  return Math.round(a + ((b - a) * (code - 1)) / steps);
}

/** Value `index` of the little-endian run of `bits`-wide values at `at`. */
function bitsAt(body: Uint8Array, at: number, index: number, bits: number): number {
  const byte = at + ((index * bits) >> 3);
  return ((body[byte] | (body[byte + 1] << 8)) >> ((index * bits) & 7)) & ((1 << bits) - 1);
}
