import {
  ClampToEdgeWrapping,
  Color,
  DoubleSide,
  FrontSide,
  MeshStandardMaterial,
  MirroredRepeatWrapping,
  RepeatWrapping,
  SRGBColorSpace,
  type Texture,
  Vector2,
} from 'three';
import {
  type Alpha,
  classifyAlpha,
  strongestAlpha,
  tileTriangles,
  type UvTriangles,
} from '../../formats/image/alpha';
import type { MapKind, Material } from '../../formats/surface';
import { PALETTE } from '../palette';
import type { DecodedImage } from '../textures';
import type { Pass } from './pass';

const SOLID_ALPHA = 0.95;
const WRAPPINGS = {
  repeat: RepeatWrapping,
  clamp: ClampToEdgeWrapping,
  mirror: MirroredRepeatWrapping,
};

type Maps = Record<MapKind, DecodedImage | undefined>;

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
  pictures: (DecodedImage | undefined)[],
  coverage: UvTriangles | undefined,
  vertexColors: boolean,
): Pass[] {
  const maps: Maps = {
    map: pictures[source.map ?? -1],
    normalMap: pictures[source.normalMap ?? -1],
    opacityMap: pictures[source.opacityMap ?? -1]?.asOpacity(source.invertsOpacityMap ?? false),
  };
  const material = createMaterial(source, maps);
  material.vertexColors = vertexColors;
  const alpha = coverage ? alphaUnder(coverage, source, maps) : 'opaque';
  const isTranslucent = material.opacity < 1;
  if (alpha !== 'blend' && !isTranslucent) {
    if (alpha === 'mask') material.setValues({ alphaTest: 0.5, alphaToCoverage: true });
    return [{ material, castsShadow: true }];
  }
  // Such layers often lie right on the surface that they decorate.
  material.setValues({ polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -2 });
  const blended = material.clone();
  blended.setValues({ transparent: true, depthWrite: false });
  if (isTranslucent) return [{ material: blended, castsShadow: material.opacity >= 0.5 }];
  material.alphaTest = SOLID_ALPHA;
  return [
    { material, castsShadow: true },
    { material: blended, castsShadow: false },
  ];
}

function alphaUnder(coverage: UvTriangles, { tilings }: Material, maps: Maps): Alpha {
  const alphas = (['map', 'opacityMap'] as const).map((kind) => {
    const pixels = maps[kind]?.readAlpha();
    return pixels && classifyAlpha(pixels, tileTriangles(coverage, tilings?.[kind]));
  });
  return strongestAlpha(alphas);
}

function createTexture({ tilings }: Material, maps: Maps, kind: MapKind): Texture | null {
  const texture = maps[kind]?.texture.clone() ?? null;
  const tiling = tilings?.[kind];
  if (texture && tiling) {
    texture.matrixAutoUpdate = false;
    texture.matrix.fromArray(tiling.matrix);
    [texture.wrapS, texture.wrapT] = tiling.wrap.map((wrap) => WRAPPINGS[wrap]);
  }
  return texture;
}

function createMaterial(source: Material, maps: Maps): MeshStandardMaterial {
  const { name, emissive = [0, 0, 0], doubleSided } = source;
  const [red, green, blue, opacity] = source.color;
  const map = createTexture(source, maps, 'map');
  if (map) map.colorSpace = SRGBColorSpace;
  const lacksMap = source.map !== undefined && !map;
  return new MeshStandardMaterial({
    name,
    color: lacksMap ? PALETTE.clay : new Color().setRGB(red, green, blue, SRGBColorSpace),
    emissive: new Color().setRGB(...emissive, SRGBColorSpace),
    opacity,
    map,
    normalMap: createTexture(source, maps, 'normalMap'),
    alphaMap: createTexture(source, maps, 'opacityMap'),
    // As in glTF, V runs down the image, against the direction that normal maps assume.
    normalScale: new Vector2(1, -1),
    roughness: 0.8,
    side: doubleSided ? DoubleSide : FrontSide,
  });
}
