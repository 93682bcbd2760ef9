import { Color, DoubleSide, FrontSide, MeshStandardMaterial, SRGBColorSpace, Vector2 } from 'three';
import { type Coverage, classifyAlpha } from '../../formats/image/alpha';
import type { Material } from '../../formats/surface';
import { PALETTE } from '../palette';
import type { Picture } from '../textures';
import type { Pass } from './pass';

const SOLID_ALPHA = 0.95;

/**
 * The passes for a material of a format that does not say how to treat its texture's alpha, which
 * is therefore judged under the triangles that use it.
 *
 * Blended triangles are drawn twice: first their solid pixels, into the depth buffer with everything
 * opaque, then all of them without writing depth. So eyes and lashes hide each other by true depth
 * from any side, and a blush never cuts a hole in the face behind it.
 */
export function plainPasses(
  source: Material,
  pictures: (Picture | undefined)[],
  coverage: Coverage | undefined,
): Pass[] {
  const picture = pictures[source.map ?? -1];
  const material = createMaterial(source, pictures);
  const pixels = picture?.readAlpha();
  const alpha = pixels && coverage ? classifyAlpha(pixels, coverage) : 'opaque';
  const isGlassy = material.opacity < 1;
  if (alpha !== 'blend' && !isGlassy) {
    if (alpha === 'mask') material.setValues({ alphaTest: 0.5, alphaToCoverage: true });
    return [{ material, castsShadow: true }];
  }
  // Such layers often lie right on the surface that they decorate.
  material.setValues({ polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -2 });
  const blended = material.clone();
  blended.setValues({ transparent: true, depthWrite: false });
  if (isGlassy) return [{ material: blended, castsShadow: material.opacity >= 0.5 }];
  material.alphaTest = SOLID_ALPHA;
  return [
    { material, castsShadow: true },
    { material: blended, castsShadow: false },
  ];
}

function createMaterial(source: Material, pictures: (Picture | undefined)[]): MeshStandardMaterial {
  const { name, emissive = [0, 0, 0], doubleSided } = source;
  const [red, green, blue, opacity] = source.color;
  const map = pictures[source.map ?? -1]?.texture.clone() ?? null;
  if (map) map.colorSpace = SRGBColorSpace;
  const lacksMap = source.map !== undefined && !map;
  return new MeshStandardMaterial({
    name,
    color: lacksMap ? PALETTE.clay : new Color().setRGB(red, green, blue, SRGBColorSpace),
    emissive: new Color().setRGB(...emissive, SRGBColorSpace),
    opacity,
    map,
    normalMap: pictures[source.normalMap ?? -1]?.texture ?? null,
    // As in glTF, V runs down the image, against the direction that normal maps assume.
    normalScale: new Vector2(1, -1),
    roughness: 0.8,
    side: doubleSided ? DoubleSide : FrontSide,
  });
}
