import { MathUtils, Matrix3 } from 'three';
import { clamp, type Vec3 } from '../../rig/math';
import type { ImageSource, Palette } from '../mesh/palette';
import { createTiling, materialMaps, type TextureUse } from '../mesh/tiling';
import type { Material, Tiling, Wrap } from '../surface';
import {
  type FbxDocument,
  type FbxObject,
  linked,
  objectsOfType,
  type Properties,
} from './document';
import { child, stringOf } from './record';

/**
 * Each shader has its own input names: `DiffuseColor`, `Maya|TEX_color_map`, `Maya|DiffuseTexture`,
 * `3dsMax|Parameters|base_color_map`. These patterns match the last part of such a name, in lower
 * case and with letters only.
 */
const COLOR_INPUT =
  /diffuse(?!factor|rough)|basecolou?r|albedo|maintex|^(tex)?colou?r(map|tex\w*)?$/;
const NORMAL_INPUT = /^(?!.*coat).*(normal|^normmap)/;
const OPACITY_INPUT = /^transparen(tcolor|cyfactor)$|opacity|cutout/;
const GLOW_INPUT = /emissi/;

export function readFbxMaterial(
  document: FbxDocument,
  material: FbxObject,
  palette: Palette<FbxObject>,
): Material {
  const { name, properties } = material;
  const imageOn = (input: RegExp): TextureUse | undefined => {
    const texture = findTexture(material, input);
    const source = texture && readImageSource(document, texture);
    return (
      source && {
        image: palette.image(source),
        tiling: readTiling(texture.properties, isFromBlender(document)),
      }
    );
  };
  const maps = materialMaps({
    map: imageOn(COLOR_INPUT),
    normalMap: imageOn(NORMAL_INPUT),
    opacityMap: imageOn(OPACITY_INPUT),
  });
  // A texture replaces the colour or the opacity; it does not multiply it.
  const color: Vec3 = maps.map === undefined ? readColor(properties) : [1, 1, 1];
  const opacity = maps.opacityMap === undefined ? readOpacity(properties) : 1;
  const glow = findTexture(material, GLOW_INPUT) ? 0 : (properties.number('EmissiveFactor') ?? 1);
  const emissive = scaleColor(properties.vector('EmissiveColor') ?? [0, 0, 0], glow);
  const sides = properties.names().find((property) => /doublesided$/.test(inputName(property)));
  return {
    name,
    color: [...color, opacity],
    doubleSided: sides === undefined || properties.number(sides) !== 0,
    ...(emissive.some((value) => value > 0) ? { emissive } : {}),
    ...maps,
  };
}

/** Since 2.80, Blender writes the reciprocal of a texture's scale, and its angle negated, in radians. */
function isFromBlender({ root }: FbxDocument): boolean {
  const creator = stringOf(child(root, 'FBXHeaderExtension'), 'Creator');
  return Number(/^Blender\D*(\d+\.\d+)/.exec(creator)?.[1]) >= 2.8;
}

/** A texture is scaled and rotated about its pivots, and then translated. */
function readTiling(properties: Properties, isBlender: boolean): Tiling | undefined {
  const about = (pivot: string, change: Matrix3): Matrix3 => {
    const [u, v] = properties.vector(pivot) ?? [0, 0];
    return change
      .multiply(new Matrix3().makeTranslation(-u, -v))
      .premultiply(new Matrix3().makeTranslation(u, v));
  };
  const scaling = properties.vector('Scaling') ?? [1, 1];
  const [scaleU, scaleV] = isBlender ? scaling.map((value) => 1 / value) : scaling;
  const [u, v] = properties.vector('Translation') ?? [0, 0];
  const angle = properties.vector('Rotation')?.[2] ?? 0;
  const radians = isBlender ? -angle : MathUtils.degToRad(angle);
  const transform = about('TextureRotationPivot', new Matrix3().makeRotation(radians))
    .multiply(about('TextureScalingPivot', new Matrix3().makeScale(scaleU, scaleV)))
    .premultiply(new Matrix3().makeTranslation(u, v));
  if (properties.number('UVSwap')) transform.premultiply(new Matrix3(0, 1, 0, 1, 0, 0, 0, 0, 1));
  const wrap = (name: string): Wrap => (properties.number(name) === 1 ? 'clamp' : 'repeat');
  return createTiling(transform, [wrap('WrapModeU'), wrap('WrapModeV')]);
}

function inputName(property: string): string {
  return property.toLowerCase().replace(/^.*\||[^a-z]/g, '');
}

function readColor(properties: Properties): Vec3 {
  const own = properties.names().find((name) => /^basecolou?r$/.test(inputName(name)));
  return scaleColor(properties.vector(own ?? 'DiffuseColor') ?? [0.8, 0.8, 0.8], 1);
}

function scaleColor([r, g, b]: Vec3, factor: number): Vec3 {
  return [clamp(r * factor, 0, 1), clamp(g * factor, 0, 1), clamp(b * factor, 0, 1)];
}

/** Exporters disagree on whether 0 is opaque, so a fully transparent material is read as opaque. */
function readOpacity(properties: Properties): number {
  const [r, g, b] = properties.vector('TransparentColor') ?? [1, 1, 1];
  const transparency = ((properties.number('TransparencyFactor') ?? 0) * (r + g + b)) / 3;
  return clamp(properties.number('Opacity') ?? 1 - transparency, 0, 1) || 1;
}

/** The texture on an input, or the first layer of a layered texture. */
function findTexture({ sources }: FbxObject, input: RegExp): FbxObject | undefined {
  const links = sources.filter(({ property }) => input.test(inputName(property)));
  const layers = linked(links, 'LayeredTexture').flatMap((layered) => layered.sources);
  return linked([...links, ...layers], 'Texture').at(0);
}

function readImageSource(document: FbxDocument, texture: FbxObject): ImageSource | undefined {
  const own = linked(texture.sources, 'Video');
  const paths = [texture, ...own].flatMap(pathsOf);
  // An image that several textures use is embedded under only one of them.
  const alike = objectsOfType(document, 'Video').filter((v) => paths.includes(pathsOf(v)[0]));
  for (const video of [...own, ...alike]) {
    const embedded = readContent(video);
    if (embedded?.length) return { paths: [...paths, video.name], embedded };
  }
  return paths.length > 0 ? { paths } : undefined;
}

function pathsOf({ record }: FbxObject): string[] {
  return ['RelativeFilename', 'FileName']
    .map((name) => stringOf(record, name))
    .filter((path) => path !== '');
}

/** Raw bytes in a binary file, and pieces of base64 in an ASCII one. */
function readContent({ record }: FbxObject): Uint8Array | undefined {
  const values = child(record, 'Content')?.values ?? [];
  if (values[0] instanceof Uint8Array) return values[0];
  try {
    const binary = values.map((piece) => atob(String(piece))).join('');
    return new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i));
  } catch {
    return undefined; // The image is then looked for on disk, and reported if it is not there.
  }
}
