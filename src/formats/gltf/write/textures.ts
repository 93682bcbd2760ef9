import { type Document, type Texture, TextureInfo } from '@gltf-transform/core';
import { KHRTextureTransform } from '@gltf-transform/extensions';
import { stem } from '../../../base/paths';
import { InputError, type Warning, warning } from '../../../base/problem';
import { text } from '../../../base/text';
import { decodeImage, toWebImage, type WebImage } from '../../image';
import { mergeOpacity, toOpacity } from '../../image/opacity';
import type { Pixels } from '../../image/pixels';
import { encodePng } from '../../image/png';
import type { Material, MeshSurface, Tiling } from '../../surface';

const WHITE: Pixels = { width: 1, height: 1, data: Uint8Array.of(255, 255, 255, 255) };
const WRAP_MODES = {
  repeat: TextureInfo.WrapMode.REPEAT,
  clamp: TextureInfo.WrapMode.CLAMP_TO_EDGE,
  mirror: TextureInfo.WrapMode.MIRRORED_REPEAT,
};

export interface TiledTexture {
  texture: Texture | null;
  tiling?: Tiling;
}

/** Creates and caches the glTF textures of a surface. */
export class Textures {
  private readonly made = new Map<string, Texture | null>();

  constructor(
    private readonly document: Document,
    private readonly surface: MeshSurface,
    private readonly warnings: Warning[],
  ) {}

  normal({ normalMap, tilings }: Material): TiledTexture {
    return { texture: this.plain(normalMap), tiling: tilings?.normalMap };
  }

  /** glTF has no opacity map, so that becomes the colour map's alpha. */
  color({ map, opacityMap, invertsOpacityMap, tilings }: Material): TiledTexture {
    const plain = (): TiledTexture => ({ texture: this.plain(map), tiling: tilings?.map });
    if (opacityMap === undefined) return plain();
    // Maps with the same tiling are merged directly. Otherwise the tiling is baked in.
    const hasSameTiling =
      map === undefined || JSON.stringify(tilings?.map) === JSON.stringify(tilings?.opacityMap);
    const baked = hasSameTiling ? undefined : tilings;
    const key = JSON.stringify([map, opacityMap, invertsOpacityMap, baked]);
    const texture = this.once(key, map ?? opacityMap, () => {
      const opacity = this.read(opacityMap, decodeImage);
      const color = map === undefined ? WHITE : this.read(map, decodeImage);
      if (!opacity) return undefined;
      const merged = mergeOpacity(
        { pixels: color ?? WHITE, tiling: baked?.map },
        { pixels: toOpacity(opacity, invertsOpacityMap), tiling: baked?.opacityMap },
      );
      return { bytes: encodePng(merged), mimeType: 'image/png' };
    });
    return texture ? { texture, tiling: hasSameTiling ? tilings?.opacityMap : undefined } : plain();
  }

  /** Applies `tiling` to a material's texture. */
  tile(info: TextureInfo | null, tiling: Tiling | undefined): void {
    if (!info || !tiling) return;
    info.setWrapS(WRAP_MODES[tiling.wrap[0]]).setWrapT(WRAP_MODES[tiling.wrap[1]]);
    const [a, b, , c, d, , u, v] = tiling.matrix;
    const scaleU = Math.hypot(a, b);
    const transform = this.document
      .createExtension(KHRTextureTransform)
      .createTransform()
      .setOffset([u, v])
      .setRotation(Math.atan2(-b, a) + 0)
      .setScale([scaleU, (a * d - b * c) / scaleU]);
    info.setExtension(KHRTextureTransform.EXTENSION_NAME, transform);
  }

  private plain(image: number | undefined): Texture | null {
    if (image === undefined) return null;
    return this.once(String(image), image, () => this.read(image, toWebImage));
  }

  private once(
    key: string,
    nameFromImage: number,
    make: () => WebImage | undefined,
  ): Texture | null {
    if (!this.made.has(key)) {
      const web = make();
      // The path is dropped, as it may name a folder on the author's machine.
      const name = stem(this.surface.images[nameFromImage].name);
      const create = ({ bytes, mimeType }: WebImage): Texture =>
        this.document.createTexture(name).setImage(bytes).setMimeType(mimeType);
      this.made.set(key, web ? create(web) : null);
    }
    return this.made.get(key) ?? null;
  }

  private read<T>(image: number, decode: (bytes: Uint8Array) => T): T | undefined {
    const { name, bytes } = this.surface.images[image];
    const decoded = bytes && unlessUndecodable(() => decode(bytes));
    if (decoded) return decoded;
    const what = text`The texture "${name}" is missing or damaged, and is left out.`;
    this.warnings.push(warning('texture-not-carried', what));
    return undefined;
  }
}

export function unlessUndecodable<T>(decode: () => T): T | undefined {
  try {
    return decode();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
