import {
  BGR555,
  BGR888,
  BGRA8888,
  createPixels,
  damagedImage,
  fillUnusedAlpha,
  maskUnpacker,
  type Pixels,
  paint,
  type Unpack,
  unpackRun,
  viewOf,
} from './pixels';

const HEADER_BYTES = 18;
const INDEXED = 1;
const COLOR = 2;
const GREY = 3;
const RUN_LENGTH = 8;
const RIGHT_TO_LEFT = 0x10;
const TOP_DOWN = 0x20;
const LONGEST_RUN = 128;
const COLOR_BITS = [15, 16, 24, 32];

/** TGA has no signature, so this checks that the header is plausible. Try it last. */
export function isTga(bytes: Uint8Array): boolean {
  if (bytes.length < HEADER_BYTES || bytes[1] > 1) return false;
  const kind = bytes[2] & ~RUN_LENGTH;
  const bits = bytes[16];
  if (kind === COLOR) return COLOR_BITS.includes(bits);
  const hasPalette = bytes[1] === 1 && COLOR_BITS.includes(bytes[7]);
  return (bits === 8 || bits === 16) && (kind === GREY || (kind === INDEXED && hasPalette));
}

/** For bytes that pass `isTga`. three.js's loader refuses palettes other than 24-bit ones. */
export function decodeTga(bytes: Uint8Array): Pixels {
  const view = viewOf(bytes, HEADER_BYTES);
  const width = view.getUint16(12, true);
  const height = view.getUint16(14, true);
  const size = Math.ceil(bytes[16] / 8);
  const paletteAt = HEADER_BYTES + bytes[0];
  const paletteBytes = bytes[1] * view.getUint16(5, true) * Math.ceil(bytes[7] / 8);
  const body = bytes.subarray(paletteAt + paletteBytes);
  const hasRuns = (bytes[2] & RUN_LENGTH) !== 0;
  viewOf(body, (width * height * size) / (hasRuns ? LONGEST_RUN : 1));

  const pixels = createPixels(width, height);
  const unpack = unpackerFor(view, bytes.subarray(paletteAt));
  const flags = bytes[17];
  let from = -size;
  let left = hasRuns ? 0 : width * height;
  let step = size;
  for (let y = 0; y < height; y++) {
    const row = width * (flags & TOP_DOWN ? y : height - 1 - y);
    for (let x = 0; x < width; x++, left--) {
      if (left === 0) {
        const packet = body[from + size];
        left = (packet % LONGEST_RUN) + 1;
        step = packet >= LONGEST_RUN ? 0 : size;
        from += size + 1;
      } else {
        from += step;
      }
      if (from + size > body.length) throw damagedImage();
      unpack(pixels.data, 4 * (row + (flags & RIGHT_TO_LEFT ? width - 1 - x : x)), body, from);
    }
  }
  fillUnusedAlpha(pixels);
  return pixels;
}

function unpackerFor(header: DataView, paletteBytes: Uint8Array): Unpack {
  const kind = header.getUint8(2) & ~RUN_LENGTH;
  const bits = header.getUint8(16);
  const alphaBits = header.getUint8(17) & 0x0f;
  if (kind === COLOR) return colorUnpacker(bits, alphaBits);
  if (kind === GREY) return maskUnpacker(bits / 8, [0xff, 0xff, 0xff, bits === 16 ? 0xff00 : 0]);

  const first = header.getUint16(3, true);
  const count = header.getUint16(5, true);
  const entryBits = header.getUint8(7);
  const palette = new Uint8Array(4 * count);
  const unpackEntry = colorUnpacker(entryBits, alphaBits);
  unpackRun(palette, paletteBytes, count, Math.ceil(entryBits / 8), unpackEntry);
  return (out, to, source, from) =>
    paint(out, to, palette, source[from] + (bits === 16 ? source[from + 1] << 8 : 0) - first);
}

function colorUnpacker(bits: number, alphaBits: number): Unpack {
  if (bits >= 24) return maskUnpacker(bits / 8, bits === 32 ? BGRA8888 : BGR888);
  const [red, green, blue] = BGR555;
  return maskUnpacker(2, [red, green, blue, bits === 16 && alphaBits > 0 ? 0x8000 : 0]);
}
