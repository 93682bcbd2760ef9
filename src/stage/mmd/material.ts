import {
  BackSide,
  ClampToEdgeWrapping,
  DoubleSide,
  FrontSide,
  LinearFilter,
  type Side,
  type Texture,
  UniformsLib,
  UniformsUtils,
} from 'three';
import { classifyAlpha } from '../../formats/image/alpha';
import type { Material, MmdMaterial } from '../../formats/surface';
import type { Pass } from '../mesh/pass';
import { type DecodedImage, textureOf } from '../textures';
import { createLightUniforms, MmdShaderMaterial } from './lit-material';
import { createMorphedMaterial } from './material-morphs';
import { FRAGMENT_SHADER, VERTEX_SHADER } from './shaders';
import { sharedToon } from './toon';

export interface MmdShading {
  /** The surface, then its outline if it has one. */
  passes: Pass[];
  setMorphs(weights: Float64Array): void;
  /** Makes another, for a body with morphs of its own. Undefined if no morph changes it. */
  copy?(): MmdShading;
}

/**
 * MMD blends every material and writes its depth, in the file's order. Modellers arrange that order
 * so that it comes out right, and some effects depend on it, so nothing here is sorted or cut out.
 */
export function createMmdShading(
  source: Material,
  mmd: MmdMaterial,
  pictures: (DecodedImage | undefined)[],
): MmdShading {
  const morphed = createMorphedMaterial(source, mmd);
  const maps = {
    colorMap: pictures[source.map ?? -1]?.texture,
    sphereMap: pictures[mmd.sphere?.image ?? -1]?.texture,
    toonMap: toonOf(mmd, pictures),
  };
  const own = Object.entries({ ...morphed.values, ...maps }).map(([name, value]) => [
    name,
    { value },
  ]);
  const uniforms = {
    ...UniformsUtils.clone(UniformsLib.lights),
    ...createLightUniforms(),
    ...Object.fromEntries(own),
  };
  const create = (side: Side, defines: Record<string, boolean>): MmdShaderMaterial =>
    new MmdShaderMaterial({
      name: source.name,
      vertexShader: VERTEX_SHADER,
      fragmentShader: FRAGMENT_SHADER,
      uniforms,
      defines: { COLOR_MAP: maps.colorMap !== undefined, ...defines },
      side,
      transparent: true,
      lights: true,
    });
  const surface = create(source.doubleSided ? DoubleSide : FrontSide, {
    SPHERE: maps.sphereMap !== undefined,
    SPHERE_ADDS: mmd.sphere?.mode === 'add',
    SHADED: mmd.receivesShadow,
    TOON: maps.toonMap !== undefined,
  });
  const edge = mmd.edge && create(BackSide, { EDGE: true });
  const { color, edgeColor, edgeSize } = morphed.values;
  surface.isSeeThrough = () => {
    const pixels = pictures[source.map ?? -1]?.readAlpha();
    return source.color[3] < 1 || (pixels !== undefined && classifyAlpha(pixels) === 'blend');
  };
  return {
    passes: [
      { material: surface, castsShadow: mmd.castsShadow },
      ...(edge ? [{ material: edge, castsShadow: false }] : []),
    ],
    setMorphs(weights) {
      morphed.setMorphs(weights);
      surface.visible = color[3] > 0;
      if (edge) edge.visible = surface.visible && edgeColor[3] > 0 && edgeSize[0] > 0;
    },
    copy: mmd.morphs.length > 0 ? () => createMmdShading(source, mmd, pictures) : undefined,
  };
}

function toonOf(
  { toon }: MmdMaterial,
  pictures: (DecodedImage | undefined)[],
): Texture | undefined {
  if (!toon) return undefined;
  const texture =
    'shared' in toon ? textureOf(sharedToon(toon.shared)) : pictures[toon.image]?.texture.clone();
  if (!texture) return undefined;
  texture.wrapS = ClampToEdgeWrapping;
  texture.wrapT = ClampToEdgeWrapping;
  texture.minFilter = LinearFilter;
  texture.generateMipmaps = false;
  return texture;
}
