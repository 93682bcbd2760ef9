import { clamp, type Vec3 } from '../../core/math';
import type { ImageSource, Palette } from '../mesh/palette';
import type { Material } from '../surface';
import {
  type FbxDocument,
  type FbxObject,
  linked,
  objectsOfType,
  type Properties,
} from './document';
import { child, stringOf } from './record';

/**
 * Shaders name their inputs as they please: `DiffuseColor`, `Maya|TEX_color_map`,
 * `Maya|DiffuseTexture`, `3dsMax|Parameters|base_color_map`. These match the last part of such a
 * name, in lower case and with letters only.
 */
const COLOR_INPUT =
  /diffuse(?!factor|rough)|basecolou?r|albedo|maintex|^(tex)?colou?r(map|tex\w*)?$/;
const NORMAL_INPUT = /^(?!.*coat).*(normal|^normmap)/;
const GLOW_INPUT = /emissi/;

export function readMaterial(
  document: FbxDocument,
  material: FbxObject,
  palette: Palette<FbxObject>,
): Material {
  const { name, properties } = material;
  const imageOn = (input: RegExp): number | undefined => {
    const texture = findTexture(material, input);
    const source = texture && readImageSource(document, texture);
    return source && palette.image(source);
  };
  const map = imageOn(COLOR_INPUT);
  const normalMap = imageOn(NORMAL_INPUT);
  // A texture takes the place of the colour; it does not tint it.
  const color: Vec3 = map === undefined ? readColor(properties) : [1, 1, 1];
  const glow = findTexture(material, GLOW_INPUT) ? 0 : (properties.number('EmissiveFactor') ?? 1);
  const emissive = scaleColor(properties.vector('EmissiveColor') ?? [0, 0, 0], glow);
  const sides = properties.names().find((property) => /doublesided$/.test(inputName(property)));
  return {
    name,
    color: [...color, readOpacity(properties)],
    doubleSided: sides === undefined || properties.number(sides) !== 0,
    ...(emissive.some((value) => value > 0) ? { emissive } : {}),
    ...(map === undefined ? {} : { map }),
    ...(normalMap === undefined ? {} : { normalMap }),
  };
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

/** Exporters disagree on which way these run, so a wholly invisible material counts as solid. */
function readOpacity(properties: Properties): number {
  const [r, g, b] = properties.vector('TransparentColor') ?? [1, 1, 1];
  const transparency = ((properties.number('TransparencyFactor') ?? 0) * (r + g + b)) / 3;
  return clamp(properties.number('Opacity') ?? 1 - transparency, 0, 1) || 1;
}

/** The texture on an input. Of a layered texture, the first. */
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
