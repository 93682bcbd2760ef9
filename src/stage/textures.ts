import {
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  RepeatWrapping,
  Texture,
} from 'three';
import { InputError, type Warning, warning } from '../base/problem';
import { text } from '../base/text';
import { toOpacity } from '../formats/image/opacity';
import { checkImageSize, damagedImage, type Pixels } from '../formats/image/pixels';
import { mayHaveAlpha, webTypeOf } from '../formats/image/sniff';
import type { ImageFile } from '../formats/surface';
import { statedSize } from './stated-size';
import { yieldToPage } from './yield';

export interface DecodedImage {
  /** Repeats, with (0, 0) at the top left. Clone it to sample it in another way. */
  texture: Texture;
  /** Its pixels, perhaps subsampled, for judging alpha. Undefined if it is known to be opaque. */
  readAlpha(): Pixels | undefined;
  /** The picture that it makes as an opacity map. */
  asOpacity(isInverted: boolean): DecodedImage | undefined;
}

/** The warning for a texture whose file was not found, which an import reports too. */
export const MISSING_TEXTURE = 'missing-texture';

/** Decodes an image. One that is absent or damaged gives undefined, and adds to `warnings`. */
export async function loadPicture(
  { name, bytes }: ImageFile,
  warnings: Warning[],
): Promise<DecodedImage | undefined> {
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

export async function decodePicture(bytes: Uint8Array): Promise<DecodedImage> {
  await yieldToPage();
  const decode =
    !webTypeOf(bytes) && (await import('../formats/image/bitmaps')).bitmapDecoderFor(bytes);
  if (decode) return pictureOf(decode(bytes));
  const bitmap = await decodeInBrowser(bytes);
  let pixels: Pixels | undefined;
  const readAlpha = (): Pixels | undefined => {
    if (mayHaveAlpha(bytes)) pixels ??= readBack(bitmap, SUBSAMPLED_SIDE);
    return pixels;
  };
  const asOpacity = opacityMaker(() => readBack(bitmap, Infinity));
  return { texture: prepare(new Texture(bitmap)), readAlpha, asOpacity };
}

function pictureOf(pixels: Pixels): DecodedImage {
  const asOpacity = opacityMaker(() => pixels);
  return { texture: textureOf(pixels), readAlpha: () => pixels, asOpacity };
}

/** Materials share an opacity map, so it is made once. */
function opacityMaker(read: () => Pixels | undefined): DecodedImage['asOpacity'] {
  const made = new Map<boolean, DecodedImage>();
  return (isInverted) => {
    const pixels = made.has(isInverted) ? undefined : read();
    if (pixels) made.set(isInverted, pictureOf(toOpacity(pixels, isInverted)));
    return made.get(isInverted);
  };
}

async function decodeInBrowser(bytes: Uint8Array): Promise<ImageBitmap> {
  const stated = statedSize(bytes);
  if (stated) checkImageSize(stated.width, stated.height);
  const bitmap = await createImageBitmap(new Blob([bytes as Uint8Array<ArrayBuffer>]), {
    premultiplyAlpha: 'none',
    colorSpaceConversion: 'none',
  });
  try {
    checkImageSize(bitmap.width, bitmap.height);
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

const SUBSAMPLED_SIDE = 512;

function readBack(bitmap: ImageBitmap, longestSide: number): Pixels | undefined {
  const width = Math.min(bitmap.width, longestSide);
  const height = Math.min(bitmap.height, longestSide);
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
