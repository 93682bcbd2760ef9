import { type DecodedPng, decode, encode } from 'fast-png';
import { BEST_DEFLATE_RATIO } from '../../base/inflate';
import {
  checkImageSize,
  createPixels,
  damagedImage,
  type Pixels,
  packedValue,
  paint,
  unsupportedImage,
  viewOf,
} from './pixels';
import { PNG_HEADER_BYTES } from './sniff';

export function encodePng(pixels: Pixels): Uint8Array {
  return encode(pixels, { zlib: { level: 3 } });
}

export function decodePng(bytes: Uint8Array): Pixels {
  const header = viewOf(bytes, PNG_HEADER_BYTES);
  const [width, height] = [header.getUint32(16), header.getUint32(20)];
  checkImageSize(width, height);
  if ((width * height * Math.max(1, bytes[24])) / 8 > bytes.length * BEST_DEFLATE_RATIO)
    throw damagedImage();
  // fast-png misreads interlaced files with under 8 bits per sample, as if they had whole bytes.
  if (bytes[24] < 8 && bytes[28] === 1) throw unsupportedImage(`PNG ${bytes[24]} bpp, Adam7`);
  try {
    return toRgba(decode(bytes));
  } catch {
    throw damagedImage();
  }
}

function toRgba({
  width,
  height,
  data,
  depth,
  channels,
  palette,
  transparency,
}: DecodedPng): Pixels {
  if (depth === 8 && channels === 4 && data instanceof Uint8Array) return { width, height, data };
  const pixels = createPixels(width, height);
  const out = pixels.data;
  const colors = palette && channels === 1 ? flatten(palette) : undefined;
  const stride = depth < 8 ? Math.ceil((width * depth) / 8) : width * channels;
  const scale = 255 / (2 ** depth - 1);
  const colorChannels = channels < 3 ? 1 : 3;
  const sample = (y: number, index: number): number =>
    depth < 8 ? packedValue(data, y * stride, index, depth) : data[y * stride + index];
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0; x < width; x++, to += 4) {
      if (colors) {
        paint(out, to, colors, sample(y, x));
        continue;
      }
      let isKeyColor = transparency !== undefined;
      for (let k = 0; k < 3; k++) {
        const value = sample(y, x * channels + (k % colorChannels));
        isKeyColor &&= value === transparency?.[k % colorChannels];
        out[to + k] = value * scale + 0.5;
      }
      if (channels > colorChannels) out[to + 3] = sample(y, (x + 1) * channels - 1) * scale + 0.5;
      else out[to + 3] = isKeyColor ? 0 : 255;
    }
  }
  return pixels;
}

function flatten(palette: number[][]): Uint8Array {
  return Uint8Array.from(
    palette.flatMap(([red, green, blue, alpha = 255]) => [red, green, blue, alpha]),
  );
}
