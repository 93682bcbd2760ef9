import { MathUtils, Matrix3 } from 'three';
import { clamp } from '../../rig/math';
import { type ImageSource, type Palette, plainMaterial } from '../mesh/palette';
import { createTiling, materialMaps, type TextureUse } from '../mesh/tiling';
import type { Material, Rgba, Tiling, Wrap } from '../surface';
import {
  child,
  children,
  type DaeDocument,
  descendants,
  type Element,
  keywordOf,
  lookUp,
  nameOf,
  numbersOf,
  rawNumbersOf,
} from './document';

const WRAPS = new Map<string, Wrap>([
  ['CLAMP', 'clamp'],
  ['MIRROR', 'mirror'],
]);

export function readDaeMaterial(
  document: DaeDocument,
  material: Element,
  palette: Palette<Element>,
): Material {
  const effect = lookUp(document, child(material, 'instance_effect')?.attributes.url, 'effect');
  const technique = child(effect, 'profile_COMMON', 'technique');
  const shader = children(technique, 'phong', 'blinn', 'lambert', 'constant').at(0);
  const imageOn = (slot: Element | undefined): TextureUse | undefined => {
    const texture = child(slot, 'texture');
    const source = readImageSource(findImage(document, effect, texture));
    return source && { image: palette.image(source), tiling: readTiling(effect, texture) };
  };
  const colorOf = (slot: Element | undefined): Rgba | undefined =>
    toColor(child(slot, 'color') ?? parameter(effect, child(slot, 'param')?.attributes.ref));

  // An unlit material takes its colour from its emission.
  const isUnlit = shader?.name === 'constant';
  const diffuse = child(shader, isUnlit ? 'emission' : 'diffuse');
  const bump = descendants(effect, 'bump').find((b) => keywordOf(b, 'bumptype') !== 'HEIGHTFIELD');
  const transparent = child(shader, 'transparent');
  const maps = materialMaps({
    map: imageOn(diffuse),
    normalMap: imageOn(bump),
    opacityMap: imageOn(transparent),
  });
  const isInverted =
    maps.opacityMap !== undefined && keywordOf(transparent, 'opaque')?.endsWith('ZERO');
  const [r, g, b] =
    maps.map === undefined ? (colorOf(diffuse) ?? plainMaterial().color) : [1, 1, 1];
  const glow = isUnlit ? undefined : colorOf(child(shader, 'emission'));
  return {
    name: nameOf(material),
    color: [r, g, b, readOpacity(shader)],
    // Only some exporters write this flag, and the others' viewports show both sides.
    doubleSided: descendants(effect, 'double_sided').every(({ text }) => text.trim() !== '0'),
    ...(glow && glow[0] + glow[1] + glow[2] > 0 ? { emissive: [glow[0], glow[1], glow[2]] } : {}),
    ...maps,
    ...(isInverted ? { invertsOpacityMap: true } : {}),
  };
}

/** COLLADA itself has only the wrapping. The rest is Maya's placement, which other tools copy. */
function readTiling(effect: Element | undefined, texture: Element | undefined): Tiling | undefined {
  const setting = (name: string, usual: number): number =>
    rawNumbersOf(descendants(texture, name).at(0)).at(0) ?? usual;
  const transform = new Matrix3()
    .makeScale(setting('repeatU', 1), setting('repeatV', 1))
    .premultiply(
      new Matrix3().makeTranslation(setting('offsetU', 0) - 0.5, setting('offsetV', 0) - 0.5),
    )
    .premultiply(new Matrix3().makeRotation(MathUtils.degToRad(setting('rotateUV', 0))))
    .premultiply(new Matrix3().makeTranslation(0.5, 0.5));
  const sampler = parameter(effect, texture?.attributes.texture);
  const wrap = (name: string): Wrap =>
    WRAPS.get(child(sampler, name)?.text.trim() ?? '') ?? 'repeat';
  return createTiling(transform, [wrap('wrap_s'), wrap('wrap_t')]);
}

function toColor(element: Element | undefined): Rgba | undefined {
  const [r, g, b, a = 1] = numbersOf(element).map((value) => clamp(value, 0, 1));
  return b === undefined ? undefined : [r, g, b, a];
}

/** Exporters disagree on whether 0 is opaque, so a fully transparent material is read as opaque. */
function readOpacity(shader: Element | undefined): number {
  const transparent = child(shader, 'transparent');
  if (child(transparent, 'texture')) return 1;
  const [r, g, b, a] = toColor(child(transparent, 'color')) ?? [1, 1, 1, 1];
  const [factor = 1] = numbersOf(child(shader, 'transparency', 'float'));
  const mode = keywordOf(transparent, 'opaque') ?? 'A_ONE';
  const amount = factor * (mode.startsWith('RGB') ? 0.2127 * r + 0.7152 * g + 0.0721 * b : a);
  const opacity = clamp(mode.endsWith('ZERO') ? 1 - amount : amount, 0, 1);
  return opacity < 1e-3 ? 1 : opacity;
}

/** The value of one of an effect's `newparam` elements. */
function parameter(effect: Element | undefined, sid: string | undefined): Element | undefined {
  if (sid === undefined) return undefined;
  const holder = descendants(effect, 'newparam').find(({ attributes }) => attributes.sid === sid);
  return children(holder).at(-1);
}

/** A texture names a sampler, which names an image or, in COLLADA 1.4, a surface that does. */
function findImage(
  document: DaeDocument,
  effect: Element | undefined,
  texture: Element | undefined,
): Element | undefined {
  const name = texture?.attributes.texture;
  const sampler = parameter(effect, name);
  const surface = parameter(effect, child(sampler, 'source')?.text.trim());
  const url = child(sampler, 'instance_image')?.attributes.url;
  return lookUp(document, url ?? child(surface, 'init_from')?.text ?? name, 'image');
}

function readImageSource(image: Element | undefined): ImageSource | undefined {
  if (!image) return undefined;
  const origin = child(image, 'init_from');
  const hex = (child(image, 'data') ?? child(origin, 'hex'))?.text.replace(/\s+/g, '');
  if (!hex) return { paths: [origin?.text.trim() || nameOf(image)] };
  const embedded = new Uint8Array(hex.length >> 1).map((_, i) =>
    Number.parseInt(hex.slice(2 * i, 2 * i + 2), 16),
  );
  return { paths: [image.attributes.id ?? ''], embedded };
}
