import type { Tiling } from '../surface';
import type { Pixels } from './pixels';

/** How an image must be drawn: opaque, cut out at half alpha, or alpha blended. */
export type Alpha = 'opaque' | 'mask' | 'blend';

/** Lossy tools leave alpha a few steps short of either end. */
const CLEAR_UP_TO = 8;
export const SOLID_FROM = 247;

/** The largest share of a cut-out's visible pixels that may be translucent, from antialiasing. */
const MOST_RIM_SHARE = 0.1;

/** The triangles that show an image. UVs have (0, 0) at its top left, and repeat. */
export interface UvTriangles {
  uvs: ArrayLike<number>;
  indices: ArrayLike<number>;
}

/** The same triangles, with the tiling's transform applied to their UVs. */
export function tileTriangles(triangles: UvTriangles, tiling: Tiling | undefined): UvTriangles {
  if (!tiling) return triangles;
  const { uvs, indices } = triangles;
  const { matrix } = tiling;
  const moved = Float32Array.from({ length: uvs.length }, (_, i) => {
    const k = i % 2;
    return matrix[k] * uvs[i - k] + matrix[3 + k] * uvs[i - k + 1] + matrix[6 + k];
  });
  return { uvs: moved, indices };
}

/**
 * Classifies an image's alpha from the pixels under `triangles`, or else from all of them. An atlas
 * often has a clear background, or one translucent patch, that a given mesh never shows.
 */
export function classifyAlpha(pixels: Pixels, triangles?: UvTriangles): Alpha {
  let clear = 0;
  let partial = 0;
  let solid = 0;
  const count = (pixel: number): void => {
    const alpha = pixels.data[4 * pixel + 3];
    if (alpha >= SOLID_FROM) solid++;
    else if (alpha <= CLEAR_UP_TO) clear++;
    else partial++;
  };
  if (triangles) visitCovered(pixels, triangles, count);
  else for (let pixel = 0; pixel < pixels.width * pixels.height; pixel++) count(pixel);

  if (clear + partial === 0) return 'opaque';
  return clear > 0 && partial <= MOST_RIM_SHARE * (partial + solid) ? 'mask' : 'blend';
}

/** The alpha mode that can draw all of `alphas`. */
export function strongestAlpha(alphas: (Alpha | undefined)[]): Alpha {
  return (['blend', 'mask'] as const).find((alpha) => alphas.includes(alpha)) ?? 'opaque';
}

const PIXELS_PER_STEP = 2;
const MOST_STEPS = 64;
const MOST_SAMPLES = 500_000;

/** Samples each triangle on a lattice inside it, about as densely as its area in the image. */
function visitCovered(
  { width, height }: Pixels,
  { uvs, indices }: UvTriangles,
  visit: (pixel: number) => void,
): void {
  const mostSteps = Math.min(MOST_STEPS, Math.sqrt((6 * MOST_SAMPLES) / indices.length));
  for (let at = 0; at + 2 < indices.length; at += 3) {
    const u = uvs[2 * indices[at]];
    const v = uvs[2 * indices[at] + 1];
    const u1 = uvs[2 * indices[at + 1]] - u;
    const v1 = uvs[2 * indices[at + 1] + 1] - v;
    const u2 = uvs[2 * indices[at + 2]] - u;
    const v2 = uvs[2 * indices[at + 2] + 1] - v;
    const side = Math.sqrt(Math.abs(u1 * v2 - u2 * v1) * width * height);
    const steps = Math.max(1, Math.floor(Math.min(side / PIXELS_PER_STEP, mostSteps)));
    for (let i = 0; i < steps; i++) {
      for (let j = 0; i + j < steps; j++) {
        const s = (i + 1 / 3) / steps;
        const t = (j + 1 / 3) / steps;
        visit(wrap(v + s * v1 + t * v2, height) * width + wrap(u + s * u1 + t * u2, width));
      }
    }
  }
}

function wrap(coordinate: number, size: number): number {
  return Math.min(size - 1, Math.floor((coordinate - Math.floor(coordinate)) * size));
}
