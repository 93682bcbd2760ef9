import { Matrix3 } from 'three';
import { isClose } from '../../rig/transform';
import type { MapKind, Material, Tiling, Wrap } from '../surface';

/** Converts UVs between a bottom-left and a top-left origin. */
const FLIP = new Matrix3(1, 0, 0, 0, -1, 1, 0, 0, 1);

/** A tiling from a UV transform with (0, 0) at the bottom left. Undefined if it has no effect. */
export function createTiling(transform: Matrix3, wrap: [Wrap, Wrap]): Tiling | undefined {
  // A scale of 0, which some exporters write for "not set", would show a single pixel.
  const isUsable = transform.determinant() !== 0 && transform.elements.every(isFloat);
  const matrix = isUsable ? FLIP.clone().multiply(transform).multiply(FLIP) : new Matrix3();
  const isPlain = isClose(matrix.elements, new Matrix3().elements);
  if (isPlain && wrap.every((mode) => mode === 'repeat')) return undefined;
  return { matrix: matrix.toArray(), wrap };
}

function isFloat(value: number): boolean {
  return Number.isFinite(Math.fround(value));
}

/** An image on one input of a material. */
export interface TextureUse {
  image: number;
  tiling?: Tiling;
}

/** The fields of a material that name its maps. */
export function materialMaps(
  uses: Record<MapKind, TextureUse | undefined>,
): Pick<Material, MapKind | 'tilings'> {
  const maps: Pick<Material, MapKind | 'tilings'> = {};
  for (const kind of ['map', 'normalMap', 'opacityMap'] as const) {
    const use = uses[kind];
    // Exporters reuse the colour map as the opacity map to enable its alpha, which we use anyway.
    if (!use || (kind === 'opacityMap' && use.image === uses.map?.image)) continue;
    maps[kind] = use.image;
    if (use.tiling) maps.tilings = { ...maps.tilings, [kind]: use.tiling };
  }
  return maps;
}
