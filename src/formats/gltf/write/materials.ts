import type { Document, Material, Texture } from '@gltf-transform/core';
import { Color, SRGBColorSpace } from 'three';
import { clamp, type Vec3 } from '../../../core/math';
import { stem } from '../../../core/paths';
import { InputError, type Warning, warning } from '../../../core/problem';
import { text } from '../../../core/text';
import { alphaOf, toWebImage } from '../../image';
import type { Alpha } from '../../image/alpha';
import type { MeshSurface, Material as SurfaceMaterial } from '../../surface';

/** The strength of MMD's default light. A lit face shows ambient plus this much diffuse. */
const MMD_LIGHT = 154 / 255;
const ROUGHNESS = 0.85;

/** A matte glTF material for each of the surface's. */
export function createMaterials(
  document: Document,
  surface: MeshSurface,
  warnings: Warning[],
): Material[] {
  const textures = new Map<number, Texture | null>();
  const textureOf = (image: number | undefined): Texture | null => {
    if (image === undefined) return null;
    if (!textures.has(image))
      textures.set(image, createTexture(document, surface, image, warnings));
    return textures.get(image) ?? null;
  };
  if (surface.materials.some(({ mmd }) => mmd)) {
    warnings.push(
      warning(
        'mmd-look-not-carried',
        text`glTF has no toon ramps, sphere maps, outlines or spherical skinning, so the model looks plainer than in MMD.`,
      ),
    );
  }
  return surface.materials.map((from, index) => {
    const map = textureOf(from.map);
    const opacity = clamp(from.color[3], 0, 1);
    const alpha = opacity < 1 ? 'blend' : map ? alphaUnder(surface, index, map) : 'opaque';
    return document
      .createMaterial(from.name)
      .setBaseColorFactor([...toLinear(litColor(from)), opacity])
      .setBaseColorTexture(map)
      .setNormalTexture(textureOf(from.normalMap))
      .setEmissiveFactor(toLinear(from.emissive ?? [0, 0, 0]))
      .setMetallicFactor(0)
      .setRoughnessFactor(ROUGHNESS)
      .setAlphaMode(({ opaque: 'OPAQUE', mask: 'MASK', blend: 'BLEND' } as const)[alpha])
      .setDoubleSided(from.doubleSided);
  });
}

function litColor({ color: [r, g, b], mmd }: SurfaceMaterial): Vec3 {
  if (!mmd) return [r, g, b];
  const [ar, ag, ab] = mmd.ambient;
  return [ar + MMD_LIGHT * r, ag + MMD_LIGHT * g, ab + MMD_LIGHT * b];
}

function toLinear(srgb: Vec3): Vec3 {
  const [red, green, blue] = srgb.map((value) => clamp(value, 0, 1));
  const { r, g, b } = new Color().setRGB(red, green, blue, SRGBColorSpace);
  return [Math.min(r, 1), Math.min(g, 1), Math.min(b, 1)];
}

function createTexture(
  document: Document,
  surface: MeshSurface,
  image: number,
  warnings: Warning[],
): Texture | null {
  const { name, bytes } = surface.images[image];
  const web = bytes && unlessUndecodable(() => toWebImage(bytes));
  if (!web) {
    warnings.push(
      warning(
        'texture-not-carried',
        text`The texture "${name}" is missing or damaged, and is left out.`,
      ),
    );
    return null;
  }
  // The path as written may name a folder on its author's machine.
  return document.createTexture(stem(name)).setImage(web.bytes).setMimeType(web.mimeType);
}

/** Judges a texture by the part of it that a material's triangles show. */
function alphaUnder({ meshes }: MeshSurface, material: number, texture: Texture): Alpha {
  const bytes = texture.getImage();
  if (!bytes) return 'opaque';
  const verdicts = meshes.flatMap(({ groups, indices, uvs }) =>
    groups
      .filter((group) => group.material === material)
      .map(({ start, count }) => {
        const coverage = uvs && { uvs, indices: indices.subarray(start, start + count) };
        return unlessUndecodable(() => alphaOf(bytes, coverage));
      }),
  );
  return (['blend', 'mask'] as const).find((alpha) => verdicts.includes(alpha)) ?? 'opaque';
}

function unlessUndecodable<T>(decode: () => T): T | undefined {
  try {
    return decode();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
