import { type Material, type Texture, TextureInfo } from '@gltf-transform/core';
import { Color, SRGBColorSpace } from 'three';
import { stem } from '../../base/paths';
import { type Warning, warning } from '../../base/problem';
import { text } from '../../base/text';
import type { FbxMaterial, FbxTexture } from '../../formats/fbx/write/scene';
import { unlessUndecodable } from '../../formats/gltf/write/textures';
import { decodeImage, toWebImage, type WebImage } from '../../formats/image';
import { encodePng } from '../../formats/image/png';
import type { Rgba } from '../../formats/surface';
import type { Vec3 } from '../../rig/math';
import { createNamer, toFileName } from '../names';

const WHITE: Rgba = [1, 1, 1, 1];
/** A tint this close to white does not show, and is not worth a copy of its texture. */
const FAINT_TINT = 0.02;

/** Converts glTF materials, each once. Unity and Unreal save them by name, so names are unique. */
export class MaterialConverter {
  private readonly materials = new Map<Material | null, FbxMaterial>();
  private readonly images = new Map<Texture, Map<string, FbxTexture['image'] | undefined>>();
  private readonly nameMaterial = createNamer();
  private readonly nameImage = createNamer();

  constructor(private readonly warnings: Warning[]) {}

  /** Null is glTF's default material. */
  convert(source: Material | null): FbxMaterial {
    const material = this.materials.get(source) ?? this.create(source);
    this.materials.set(source, material);
    return material;
  }

  private create(source: Material | null): FbxMaterial {
    const name = this.nameMaterial(toFileName(source?.getName() || 'Material'));
    if (!source) return { name, color: WHITE, emissive: [0, 0, 0], usesAlpha: false, textures: {} };
    const usesAlpha = source.getAlphaMode() !== 'OPAQUE';
    const tint: Rgba = [...toSrgb(source.getBaseColorFactor()), usesAlpha ? source.getAlpha() : 1];
    const emissive = toSrgb(source.getEmissiveFactor());
    const glow = emissive.some(Boolean) ? source.getEmissiveTexture() : null;
    const textures = {
      color: this.texture(source.getBaseColorTexture(), source.getBaseColorTextureInfo(), tint),
      normal: this.texture(source.getNormalTexture(), source.getNormalTextureInfo(), WHITE),
      emissive: this.texture(glow, source.getEmissiveTextureInfo(), [...emissive, 1]),
    };
    return {
      name,
      color: textures.color ? WHITE : tint,
      emissive: textures.emissive ? [1, 1, 1] : emissive,
      usesAlpha,
      textures,
    };
  }

  private texture(
    source: Texture | null,
    info: TextureInfo | null,
    tint: Rgba,
  ): FbxTexture | undefined {
    if (!source || !info) return undefined;
    const shown = tint.every((value) => value > 1 - FAINT_TINT) ? WHITE : tint;
    const copies = this.images.get(source) ?? new Map();
    this.images.set(source, copies);
    const key = String(shown);
    if (!copies.has(key)) copies.set(key, this.image(source, shown));
    const image = copies.get(key);
    const { CLAMP_TO_EDGE } = TextureInfo.WrapMode;
    return (
      image && {
        image,
        clamps: [info.getWrapS() === CLAMP_TO_EDGE, info.getWrapT() === CLAMP_TO_EDGE],
      }
    );
  }

  private image(source: Texture, tint: Rgba): FbxTexture['image'] | undefined {
    const name = stem(source.getName() || source.getURI()) || 'Texture';
    const bytes = source.getImage();
    const image =
      bytes && unlessUndecodable(() => (tint === WHITE ? toWebImage(bytes) : tinted(bytes, tint)));
    if (image) return { ...image, name: this.nameImage(toFileName(name)) };
    const what = text`The texture "${name}" is not a PNG or a JPEG, and is left out.`;
    this.warnings.push(warning('texture-not-carried', what));
    return undefined;
  }
}

/** In FBX a texture replaces its material's colour, so that has to be multiplied into it. */
function tinted(bytes: Uint8Array, tint: Rgba): WebImage {
  const pixels = decodeImage(bytes);
  const { data } = pixels;
  for (let at = 0; at < data.length; at++) data[at] = data[at] * tint[at & 3] + 0.5;
  return { bytes: encodePng(pixels), mimeType: 'image/png' };
}

export function toSrgb(linear: readonly number[]): Vec3 {
  const { r, g, b } = new Color().fromArray(linear).getRGB({ r: 0, g: 0, b: 0 }, SRGBColorSpace);
  return [r, g, b];
}
