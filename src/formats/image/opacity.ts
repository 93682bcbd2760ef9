import { Matrix3, Vector2 } from 'three';
import type { Tiling, Wrap } from '../surface';
import { SOLID_FROM } from './alpha';
import { createPixels, type Pixels } from './pixels';

const LONGEST_TILED_SIDE = 4096;

/**
 * An opacity map's values, copied to all four channels: its alpha if it has any, or else its
 * brightness. White is opaque, unless `isInverted`.
 */
export function toOpacity({ width, height, data }: Pixels, isInverted = false): Pixels {
  const out = createPixels(width, height);
  let hasAlpha = false;
  for (let at = 3; at < data.length && !hasAlpha; at += 4) hasAlpha = data[at] < SOLID_FROM;
  for (let at = 0; at < data.length; at += 4) {
    const brightness = Math.round(
      0.2126 * data[at] + 0.7152 * data[at + 1] + 0.0722 * data[at + 2],
    );
    const opacity = hasAlpha ? data[at + 3] : isInverted ? 255 - brightness : brightness;
    for (let k = 0; k < 4; k++) out.data[at + k] = opacity;
  }
  return out;
}

/** An image and its UV tiling. With no tiling, it covers the unit square once. */
interface TiledImage {
  pixels: Pixels;
  tiling?: Tiling;
}

/** The unit square of `color`, with its alpha multiplied by `opacity`, at the higher resolution. */
export function mergeOpacity(color: TiledImage, opacity: TiledImage): Pixels {
  const [width, height] = [0, 1].map((axis) =>
    Math.max(pixelsAlong(color, axis), pixelsAlong(opacity, axis)),
  );
  const out = createPixels(width, height);
  const [colorAt, opacityAt] = [color, opacity].map(pixelFinder);
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0; x < width; x++, to += 4) {
      const u = (x + 0.5) / width;
      const v = (y + 0.5) / height;
      const from = colorAt(u, v);
      for (let k = 0; k < 4; k++) out.data[to + k] = color.pixels.data[from + k];
      out.data[to + 3] = (out.data[to + 3] * opacity.pixels.data[opacityAt(u, v) + 3]) / 255 + 0.5;
    }
  }
  return out;
}

/** How many pixels the unit square spans along U or V, capped at the largest texture size. */
function pixelsAlong({ pixels, tiling }: TiledImage, axis: number): number {
  const { width, height } = pixels;
  if (!tiling) return axis === 0 ? width : height;
  const shown = Math.hypot(tiling.matrix[3 * axis] * width, tiling.matrix[3 * axis + 1] * height);
  return Math.min(Math.ceil(shown), LONGEST_TILED_SIDE);
}

/** Returns the function that finds the first byte of the pixel at a mesh's UV. */
function pixelFinder({ pixels, tiling }: TiledImage): (u: number, v: number) => number {
  const { width, height } = pixels;
  const matrix = tiling ? new Matrix3().fromArray(tiling.matrix) : new Matrix3();
  const [wrapU, wrapV] = tiling?.wrap ?? ['repeat', 'repeat'];
  const point = new Vector2();
  return (u, v) => {
    const { x, y } = point.set(u, v).applyMatrix3(matrix);
    return 4 * (wrapped(y, height, wrapV) * width + wrapped(x, width, wrapU));
  };
}

function wrapped(coordinate: number, size: number, wrap: Wrap): number {
  const tile = Math.floor(coordinate);
  let share = wrap === 'clamp' ? Math.max(0, coordinate) : coordinate - tile;
  if (wrap === 'mirror' && tile % 2 !== 0) share = 1 - share;
  return Math.min(size - 1, Math.floor(share * size));
}
