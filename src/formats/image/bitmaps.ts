import { decodeBmp, isBmp } from './bmp';
import { decodeDds, isDds } from './dds';
import type { Pixels } from './pixels';
import { decodeTga, isTga } from './tga';

/** The decoder for a BMP, DDS or TGA file, none of which browsers decode reliably. */
export function bitmapDecoderFor(bytes: Uint8Array): ((bytes: Uint8Array) => Pixels) | undefined {
  if (isBmp(bytes)) return decodeBmp;
  if (isDds(bytes)) return decodeDds;
  return isTga(bytes) ? decodeTga : undefined;
}
