import { type Alpha, classifyAlpha, type UvTriangles } from './alpha';
import { bitmapDecoderFor } from './bitmaps';
import { decodeJpeg } from './jpeg';
import { type Pixels, unknownImage } from './pixels';
import { decodePng, encodePng } from './png';
import { mayHaveAlpha, type WebImageType, webTypeOf } from './sniff';

/** Textures are identified by content, since MMD's `.sph` and `.spa` files can be in any format. */

export interface WebImage {
  bytes: Uint8Array;
  mimeType: WebImageType;
}

/** Decodes PNG, JPEG, BMP, TGA or DDS. Throws `InputError` for anything else. */
export function decodeImage(bytes: Uint8Array): Pixels {
  const type = webTypeOf(bytes);
  if (type === 'image/jpeg') return decodeJpeg(bytes);
  const decode = type === 'image/png' ? decodePng : bitmapDecoderFor(bytes);
  if (!decode) throw unknownImage();
  return decode(bytes);
}

/** PNG and JPEG pass through, and the rest become PNG. Throws `InputError` if it cannot decode. */
export function toWebImage(bytes: Uint8Array): WebImage {
  const mimeType = webTypeOf(bytes);
  if (mimeType) return { bytes, mimeType };
  return { bytes: encodePng(decodeImage(bytes)), mimeType: 'image/png' };
}

/** The image's alpha mode, under `triangles` if given. Throws `InputError` if it cannot decode. */
export function alphaOf(bytes: Uint8Array, triangles?: UvTriangles): Alpha {
  return mayHaveAlpha(bytes) ? classifyAlpha(decodeImage(bytes), triangles) : 'opaque';
}
