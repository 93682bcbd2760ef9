import { ClampToEdgeWrapping, type Texture } from 'three';
import { InputError, type Warning, warning } from '../base/problem';
import { text } from '../base/text';
import { damagedImage } from '../formats/image/pixels';
import { decodePicture } from './textures';

/** Decodes the background's image, or says why it cannot be shown. Free it with `disposeTexture`. */
export async function loadBackground(
  path: string,
  bytes: Uint8Array | undefined,
): Promise<Texture | Warning> {
  if (!bytes) return warning('not-found', text`The background's image was not found.`, path);
  try {
    const { texture } = await decodePicture(bytes);
    texture.wrapS = ClampToEdgeWrapping;
    texture.wrapT = ClampToEdgeWrapping;
    return texture;
  } catch (error) {
    const cause = (error instanceof InputError ? error : damagedImage()).problem.text;
    return warning('bad-texture', text`It cannot be shown as the background. ${cause}`, path);
  }
}
