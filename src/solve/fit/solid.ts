import { Sphere, Vector3 } from 'three';
import type { BodyPart } from '../../rig/body-shape';
import { type Frame, rotate, toLocal, toWorld } from './frame';

/** A part of a body's shape, on one of its bones. */
export interface Solid extends BodyPart {
  bone: number;
  bounds: Sphere;
}

export function createSolid(part: BodyPart, bone: number): Solid {
  const { corners } = part;
  const points = Array.from({ length: corners.length / 3 }, (_, i) =>
    new Vector3().fromArray(corners, 3 * i),
  );
  return { ...part, bone, bounds: new Sphere().setFromPoints(points) };
}

const local = new Vector3();
const leaning = new Vector3();

/** Parts gape where the body bends, so each goes on into its neighbour by this share of its radius. */
const OVERLAP = 0.12;

/**
 * How far a point is outside a solid's skin, which is negative inside, and the `normal` along which
 * that is measured. It is Infinity beyond `reach`, and where the point is a neighbouring part's.
 *
 * From deep inside, the nearest skin may be on the wrong side. `lean` favours the faces that look
 * its way, by as many metres as it is long.
 */
export function distanceTo(
  normal: Vector3,
  { bone, bounds, planes, skinPlanes }: Solid,
  frame: Frame,
  point: Vector3,
  reach: number,
  lean?: Vector3,
): number {
  toLocal(local.copy(point), frame, bone);
  if (local.distanceToSquared(bounds.center) > (bounds.radius + reach) ** 2) return Infinity;
  for (let o = 4 * skinPlanes; o < planes.length; o += 4) {
    if (along(planes, o, local) - planes[o + 3] > OVERLAP * bounds.radius) return Infinity;
  }
  if (lean) rotate(leaning.copy(lean), frame, bone, -1);
  let face = -1;
  let best = -Infinity;
  for (let o = 0; o < 4 * skinPlanes; o += 4) {
    const height = along(planes, o, local) - planes[o + 3];
    if (height > reach) return Infinity;
    const score = lean ? height + along(planes, o, leaning) : height;
    if (score > best) {
      best = score;
      face = o;
    }
  }
  if (face < 0) return Infinity;
  rotate(normal.fromArray(planes, face), frame, bone);
  return along(planes, face, local) - planes[face + 3];
}

const candidate = new Vector3();

/** `distanceTo` the nearest of `solids`. */
export function distanceToAny(
  normal: Vector3,
  solids: readonly Solid[],
  frame: Frame,
  point: Vector3,
  reach: number,
): number {
  let least = Infinity;
  for (let i = 0; i < solids.length; i++) {
    const distance = distanceTo(candidate, solids[i], frame, point, reach);
    if (distance >= least) continue;
    least = distance;
    normal.copy(candidate);
  }
  return least;
}

function along(values: Float32Array, o: number, { x, y, z }: Vector3): number {
  return values[o] * x + values[o + 1] * y + values[o + 2] * z;
}

/** Writes the corner of a solid that is furthest along a direction in world space. */
export function furthestCorner(out: Vector3, solid: Solid, frame: Frame, way: Vector3): Vector3 {
  const { corners, bone } = solid;
  rotate(local.copy(way), frame, bone, -1);
  let furthest = 0;
  let most = -Infinity;
  for (let o = 0; o < corners.length; o += 3) {
    const distance = along(corners, o, local);
    if (distance > most) {
      most = distance;
      furthest = o;
    }
  }
  return toWorld(out.fromArray(corners, furthest), frame, bone);
}
