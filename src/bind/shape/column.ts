import { Vector3 } from 'three';

/**
 * A trunk, a head or a limb, cut into slices across its axis. In each slice, rays go out from the
 * axis, and what they meet on the way tells skin from what is worn over it.
 */
export interface Column {
  /** A point on the axis. */
  origin: Vector3;
  /** The axis runs along X (0) or Y (1). */
  axis: 0 | 1;
  /** Slice n is n steps from 0 along the axis. */
  step: number;
}

/** Where a ray passes through a triangle. */
export interface Crossing {
  radius: number;
  /** Whether it passes from the triangle's back to its front. */
  isExit: boolean;
  isLoose: boolean;
}

/** By slice and then by ray: what the ray crosses, nearest first. */
export type Crossings = Map<number, Crossing[][]>;

/** By slice and then by ray: how far out the body goes, or 0 if it is not there. */
export type Radii = Map<number, number[]>;

/** A point within this many steps of a slice lies in it. */
export const IN_SLICE = 1e-3;

export const RAYS = 24;
const RAY_ANGLE = (2 * Math.PI) / RAYS;
/** Modelled vertices lie at round angles, where a ray could slip between two triangles. */
const SKEW = 0.0123;

/** Ray 0 points along X on an upright column and along Y on an arm. A quarter turn on is Z. */
export const RAY_DIRECTIONS = Array.from({ length: RAYS }, (_, ray) => [
  Math.cos(ray * RAY_ANGLE + SKEW),
  Math.sin(ray * RAY_ANGLE + SKEW),
]);

/** The number, not whole and maybe negative, that a ray through (u, v) would have. */
function rayAt(u: number, v: number): number {
  return (Math.atan2(v, u) - SKEW) / RAY_ANGLE;
}

export function pointOnRay(column: Column, slice: number, ray: number, radius: number): Vector3 {
  const { origin, axis, step } = column;
  const [u, v] = RAY_DIRECTIONS[ray];
  return new Vector3(0, 0, radius * v)
    .setComponent(1 - axis, radius * u)
    .add(origin)
    .setComponent(axis, slice * step);
}

/** The point of one edge that lies in a slice, and the vertex that it is nearer to. */
export type CutListener = (point: Vector3, vertex: number) => void;

/** Slices the triangles `indices` of `points`. */
export function sliceColumn(
  column: Column,
  { points, isLoose }: { points: Float32Array; isLoose: Uint8Array },
  indices: number[],
  onCut?: CutListener,
): Crossings {
  const { axis, step } = column;
  const crossings: Crossings = new Map();
  const sliceOf = (vertex: number): number => points[3 * vertex + axis] / step;
  const cut = (out: Vector3, from: number, to: number, slice: number): void => {
    const share = (slice - sliceOf(from)) / (sliceOf(to) - sliceOf(from));
    out.fromArray(points, 3 * from).lerp(far.fromArray(points, 3 * to), share);
    // The edge falls in the triangle on its other side.
    if (out === rising) onCut?.(out, share < 0.5 ? from : to);
  };
  const [rising, falling, far] = [new Vector3(), new Vector3(), new Vector3()];
  for (let i = 0; i < indices.length; i += 3) {
    const a = sliceOf(indices[i]);
    const b = sliceOf(indices[i + 1]);
    const c = sliceOf(indices[i + 2]);
    for (let slice = Math.floor(Math.min(a, b, c)) + 1; slice <= Math.max(a, b, c); slice++) {
      for (let k = 0; k < 3; k++) {
        const from = indices[i + k];
        const to = indices[i + ((k + 1) % 3)];
        const startsBelow = sliceOf(from) < slice;
        if (startsBelow !== sliceOf(to) < slice)
          cut(startsBelow ? rising : falling, from, to, slice);
      }
      const rays = crossings.get(slice) ?? RAY_DIRECTIONS.map((): Crossing[] => []);
      crossings.set(slice, rays);
      // Seen from outside, a triangle's rising edge is to the right of its falling one.
      const [from, to] = axis === 1 ? [rising, falling] : [falling, rising];
      crossSegment(rays, column, from, to, isLoose[indices[i]] === 1);
    }
  }
  for (const rays of crossings.values()) {
    for (const ray of rays) ray.sort((near, further) => near.radius - further.radius);
  }
  return crossings;
}

/** A segment that runs the way that the rays are numbered faces outwards. */
function crossSegment(
  rays: Crossing[][],
  { origin, axis }: Column,
  from: Vector3,
  to: Vector3,
  isLoose: boolean,
): void {
  const au = axis === 1 ? from.x - origin.x : from.y - origin.y;
  const bu = axis === 1 ? to.x - origin.x : to.y - origin.y;
  const av = from.z - origin.z;
  const bv = to.z - origin.z;
  const turn = au * bv - av * bu;
  const isExit = turn > 0;
  const start = isExit ? rayAt(au, av) : rayAt(bu, bv);
  let end = isExit ? rayAt(bu, bv) : rayAt(au, av);
  if (end < start - 1) end += RAYS;
  for (let i = Math.ceil(start); i < end; i++) {
    const ray = (i + RAYS) % RAYS;
    const [u, v] = RAY_DIRECTIONS[ray];
    const radius = turn / (u * (bv - av) - v * (bu - au));
    if (radius > 0 && Number.isFinite(radius)) rays[ray].push({ radius, isExit, isLoose });
  }
}

/** Skin may bulge this much between the rays and slices that sample it. */
const BULGE = 1.12;

/** Whether the point at `points[o]` lies within `radii`. */
export function isWithinRadii(
  { origin, axis, step }: Column,
  radii: Radii,
  points: ArrayLike<number>,
  o: number,
): boolean {
  const u = points[o + 1 - axis] - (axis === 1 ? origin.x : origin.y);
  const v = points[o + 2] - origin.z;
  const ray = (Math.floor(rayAt(u, v)) + RAYS) % RAYS;
  const along = points[o + axis] / step;
  let most = 0;
  for (let slice = Math.floor(along + IN_SLICE); slice <= Math.ceil(along - IN_SLICE); slice++) {
    const ring = radii.get(slice);
    if (ring) most = Math.max(most, ring[ray], ring[(ray + 1) % RAYS]);
  }
  return Math.sqrt(u * u + v * v) <= BULGE * most + 0.1 * step;
}
