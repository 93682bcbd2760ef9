import type { Document, Material } from '@gltf-transform/core';
import { Color, SRGBColorSpace } from 'three';
import { type Warning, warning } from '../../../base/problem';
import { text } from '../../../base/text';
import { clamp, type Vec3 } from '../../../rig/math';
import { alphaOf } from '../../image';
import { type Alpha, strongestAlpha, tileTriangles } from '../../image/alpha';
import type { MeshSurface, Material as SurfaceMaterial } from '../../surface';
import { Textures, type TiledTexture, unlessUndecodable } from './textures';

/** The strength of MMD's default light. A lit face shows ambient plus this much diffuse. */
const MMD_LIGHT = 154 / 255;
const ROUGHNESS = 0.85;

/** A matte glTF material for each of the surface's. */
export function createMaterials(
  document: Document,
  surface: MeshSurface,
  warnings: Warning[],
): Material[] {
  const textures = new Textures(document, surface, warnings);
  if (surface.materials.some(({ mmd }) => mmd)) {
    warnings.push(
      warning(
        'mmd-look-not-carried',
        text`glTF has no toon ramps, sphere maps, outlines or spherical skinning, so the model looks plainer than in MMD.`,
      ),
    );
  }
  return surface.materials.map((from, index) => {
    const color = textures.color(from);
    const normal = textures.normal(from);
    const opacity = clamp(from.color[3], 0, 1);
    const alpha = opacity < 1 ? 'blend' : alphaUnder(surface, index, color);
    const material = document
      .createMaterial(from.name)
      .setBaseColorFactor([...toLinear(litColor(from)), opacity])
      .setBaseColorTexture(color.texture)
      .setNormalTexture(normal.texture)
      .setEmissiveFactor(toLinear(from.emissive ?? [0, 0, 0]))
      .setMetallicFactor(0)
      .setRoughnessFactor(ROUGHNESS)
      .setAlphaMode(({ opaque: 'OPAQUE', mask: 'MASK', blend: 'BLEND' } as const)[alpha])
      .setDoubleSided(from.doubleSided);
    textures.tile(material.getBaseColorTextureInfo(), color.tiling);
    textures.tile(material.getNormalTextureInfo(), normal.tiling);
    return material;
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

/** Classifies a texture's alpha from the part of it that a material's triangles cover. */
function alphaUnder(
  { meshes }: MeshSurface,
  material: number,
  { texture, tiling }: TiledTexture,
): Alpha {
  const bytes = texture?.getImage();
  if (!bytes) return 'opaque';
  const alphas = meshes.flatMap(({ groups, indices, uvs }) =>
    groups
      .filter((group) => group.material === material)
      .map(({ start, count }) => {
        const triangles = uvs && { uvs, indices: indices.subarray(start, start + count) };
        return unlessUndecodable(() =>
          alphaOf(bytes, triangles && tileTriangles(triangles, tiling)),
        );
      }),
  );
  return strongestAlpha(alphas);
}
