import {
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  RepeatWrapping,
  Texture,
} from 'three';
import { InputError, type Warning, warning } from '../core/problem';
import { text } from '../core/text';
import { checkSize, damagedImage, type Pixels } from '../formats/image/pixels';
import { bitmapDecoderFor, mayHaveAlpha } from '../formats/image/sniff';
import type { ImageFile } from '../formats/surface';
import { breathe } from './breathe';
import { statedSize } from './stated-size';

export interface Picture {
  /** Repeats, with (0, 0) at the top left. Clone it to sample it in another way. */
  texture: Texture;
  /** Its pixels, perhaps thinned, for judging alpha. Undefined if it is known to be opaque. */
  readAlpha(): Pixels | undefined;
}

/** The warning for a texture whose file was not found, which an import reports too. */
export const MISSING_TEXTURE = 'missing-texture';

/** Decodes an image. One that is absent or damaged gives undefined, and adds to `warnings`. */
export async function loadPicture(
  { name, bytes }: ImageFile,
  warnings: Warning[],
): Promise<Picture | undefined> {
  if (!bytes) {
    const what = text`The texture "${name}" was not found, so a plain colour stands in for it.`;
    warnings.push(warning(MISSING_TEXTURE, what));
    return undefined;
  }
  try {
    const picture = await decodePicture(bytes);
    picture.texture.name = name;
    return picture;
  } catch (error) {
    const cause = (error instanceof InputError ? error : damagedImage()).problem.text;
    const what = text`The texture "${name}" cannot be shown, so a plain colour stands in for it. ${cause}`;
    warnings.push(warning('bad-texture', what));
    return undefined;
  }
}

async function decodePicture(bytes: Uint8Array): Promise<Picture> {
  await breathe();
  const decode = bitmapDecoderFor(bytes);
  if (decode) {
    const pixels = decode(bytes);
    return { texture: textureOf(pixels), readAlpha: () => pixels };
  }
  const bitmap = await decodeInBrowser(bytes);
  let pixels: Pixels | undefined;
  const readAlpha = (): Pixels | undefined => {
    if (mayHaveAlpha(bytes)) pixels ??= readBack(bitmap);
    return pixels;
  };
  return { texture: prepare(new Texture(bitmap)), readAlpha };
}

async function decodeInBrowser(bytes: Uint8Array): Promise<ImageBitmap> {
  const stated = statedSize(bytes);
  if (stated) checkSize(stated.width, stated.height);
  const bitmap = await createImageBitmap(new Blob([bytes as Uint8Array<ArrayBuffer>]), {
    premultiplyAlpha: 'none',
    colorSpaceConversion: 'none',
  });
  try {
    checkSize(bitmap.width, bitmap.height);
    return bitmap;
  } catch (error) {
    bitmap.close();
    throw error;
  }
}

export function textureOf({ width, height, data }: Pixels): Texture {
  return prepare(new DataTexture(data, width, height));
}

function prepare(texture: Texture): Texture {
  texture.flipY = false;
  texture.wrapS = RepeatWrapping;
  texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;
  return texture;
}

const READ_BACK_SIDE = 512;

function readBack(bitmap: ImageBitmap): Pixels | undefined {
  const width = Math.min(bitmap.width, READ_BACK_SIDE);
  const height = Math.min(bitmap.height, READ_BACK_SIDE);
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!context) return undefined;
  // Smoothing would turn a cut-out's rim translucent.
  context.imageSmoothingEnabled = false;
  context.drawImage(bitmap, 0, 0, width, height);
  return {
    width,
    height,
    data: new Uint8Array(context.getImageData(0, 0, width, height).data.buffer),
  };
}
