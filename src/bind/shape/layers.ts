import { quantile } from '../../rig/math';
import { type Crossing, RAYS, type Radii } from './column';

/** Which of the surfaces round a column are body. Lengths are metres on an adult, times `scale`. */

/** What lies this near to the skin is worn on it. */
const CLOSE_FIT = 0.035;
/** A garment that goes all round counts as body up to this far from the skin. */
const LOOSE_FIT = 0.1;
/** A surface goes all round if it is missing from no more than this share of the rays. */
const OPENING = 0.1;
/** What stands out this many times as far as its base is a brim or a tail if low, and a wing if narrow. */
const [LOW_PROTRUSION, NARROW_PROTRUSION] = [1.45, 1.9];

/**
 * The body's radius on each ray of a slice: out to the last layer that goes all round, or to the
 * first if `isBare`, and then over whatever lies close on that. A cape does neither.
 * A layer whose radius is under `slim` is body however far it is from what it holds, as a robot's shell is.
 */
export function bodyRadii(
  rays: Crossing[][],
  scale: number,
  { isBare = false, slim = 0 } = {},
): number[] {
  const exits = rays.map((ray) => {
    const outward = ray.filter(({ isExit }) => isExit);
    // Two-sided materials let a mesh be modelled inside out.
    return (outward.length > 0 ? outward : ray).map(({ radius }) => radius);
  });
  const layerAt = (layer: number): number[] => exits.map((ray) => ray[layer] ?? ray.at(-1) ?? 0);
  const counts = exits.map(({ length }) => length);
  const wholeLayers = isBare ? 1 : quantile(counts, OPENING);
  let radii = layerAt(0);
  for (let layer = 1; layer < wholeLayers; layer++) {
    const [inner, outer] = [radii, layerAt(layer)];
    const gaps = outer.map((radius, ray) => radius - inner[ray]);
    if (quantile(gaps, 0.5) > LOOSE_FIT * scale && quantile(outer, 0.5) > slim) break;
    radii = outer;
  }
  return radii.map((radius, ray) => overCloseLayers(rays[ray], radius, scale));
}

/** Goes on from `radius` through each sheet that lies close, and each rigid solid that touches. */
export function overCloseLayers(ray: Crossing[], radius: number, scale: number): number {
  let reached = radius;
  let isInSolid = false;
  for (const { radius: next, isExit, isLoose } of ray) {
    const isClose = next <= reached + CLOSE_FIT * scale;
    if (!isClose && !isInSolid) break;
    if (isExit) reached = Math.max(reached, next);
    isInSolid = !isExit && !isLoose;
  }
  return reached;
}

/** Cuts off whatever stands far out over fewer than five slices or three rays. */
export function withoutProtrusions(radii: Radii): Radii {
  const at = (slice: number, ray: number): number => radii.get(slice)?.[(ray + RAYS) % RAYS] ?? 0;
  const trim = (radius: number, slice: number, ray: number): number => {
    const along = opened(5, (k) => at(slice + k, ray));
    // Where a ray meets nothing, there is an armhole or the gap between the legs.
    const round = opened(3, (k) => at(slice, ray + k) || radius);
    if (along > 0 && radius > LOW_PROTRUSION * along) return along;
    return radius > NARROW_PROTRUSION * round ? round : radius;
  };
  return new Map(
    [...radii].map(([slice, ring]) => {
      const trimmed = ring.map((radius, ray) => trim(radius, slice, ray));
      const widest = Math.max(...trimmed);
      return [slice, trimmed.map((radius) => radius || widest)];
    }),
  );
}

/** A morphological opening at offset 0: the most that `width` values in a row, it among them, all reach. */
function opened(width: number, valueAt: (offset: number) => number): number {
  let most = 0;
  for (let first = 1 - width; first <= 0; first++) {
    let least = valueAt(first);
    for (let k = 1; k < width && least > most; k++) least = Math.min(least, valueAt(first + k));
    most = Math.max(most, least);
  }
  return most;
}
