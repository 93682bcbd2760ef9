import { type Warning, warning } from '../../base/problem';
import { text } from '../../base/text';
import type { ReadContext } from '../asset';
import { missingTexture } from '../problems';
import { isDataUri, loadUri } from './buffers';
import { addView } from './container';
import type { Gltf } from './schema';

/** A PNG of one white pixel, which stands in for an image so that no index has to change. */
const WHITE_PIXEL = Uint8Array.from(
  atob(
    'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGP4DwABAQEAsTj2FAAAAABJRU5ErkJggg==',
  ),
  (character) => character.charCodeAt(0),
);

const SIGNATURES: [mimeType: string, offset: number, signature: string][] = [
  ['image/png', 0, '\x89PNG'],
  ['image/jpeg', 0, '\xff\xd8\xff'],
  ['image/webp', 8, 'WEBP'],
  ['image/avif', 8, 'avif'],
  ['image/ktx2', 1, 'KTX 20'],
];

function mimeTypeOf(bytes: Uint8Array): string | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, 16));
  return SIGNATURES.find(([, offset, signature]) => head.startsWith(signature, offset))?.[0];
}

/** Moves every image into a buffer view, in place, and removes unusable ones from materials. */
export async function embedImages(gltf: Gltf, context: ReadContext): Promise<Warning[]> {
  const { images, textures, materials } = gltf.json;
  const warnings: Warning[] = [];
  const lost = new Set<number | undefined>();
  for (const [i, image] of images.entries()) {
    const { uri, bufferView = -1 } = image;
    const bytes: Uint8Array | undefined = uri
      ? await loadUri(uri, context)
      : gltf.views[bufferView];
    const mimeType = bytes && mimeTypeOf(bytes);
    const path = uri && !isDataUri(uri) ? uri : undefined;
    if (!mimeType) {
      lost.add(i);
      const name = path ?? `images[${i}]`;
      warnings.push(
        path && !bytes
          ? missingTexture(name)
          : warning('bad-texture', text`The texture "${name}" is not an image that glTF allows.`),
      );
    }
    image.uri = undefined;
    image.mimeType = mimeType ?? 'image/png';
    if (uri || !mimeType) image.bufferView = addView(gltf, bytes && mimeType ? bytes : WHITE_PIXEL);
  }

  const unusable = new Set(textures.flatMap(({ source }, i) => (lost.has(source) ? [i] : [])));
  const compressed = textures.filter(
    ({ source, extensions }) => source === undefined && extensions?.KHR_texture_basisu,
  );
  if (compressed.length > 0) {
    const source =
      images.push({ mimeType: 'image/png', bufferView: addView(gltf, WHITE_PIXEL) }) - 1;
    for (const texture of compressed) texture.source = source;
    warnings.push(
      warning('ktx2-texture', text`Its KTX2 textures are exported, but not shown in the editor.`),
    );
  }
  if (unusable.size > 0) for (const material of materials) dropTextures(material, unusable);
  return warnings;
}

/** Removes references such as `normalTexture: { index }`, from extensions too. */
function dropTextures(holder: object, textures: Set<unknown>): void {
  for (const [key, value] of Object.entries(holder)) {
    if (typeof value !== 'object' || value === null || key === 'extras') continue;
    if (key.endsWith('Texture') && textures.has(value.index)) Reflect.deleteProperty(holder, key);
    else dropTextures(value, textures);
  }
}
