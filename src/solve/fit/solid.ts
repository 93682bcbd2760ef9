import { Sphere, Vector3 } from 'three';
import type { BodyPart } from '../../rig/body-shape';
import { type Frame, rotate, toLocal, toWorld } from './frame';

/** A part of a body's shape, on one of its bones. */
export interface Solid extends Omit<BodyPart, 'node'> {
  bone: number;
  bounds: Sphere;
}

export function createSolid(part: BodyPart, bone: number): Solid {
  const { role, isSkirt = false, isHeadwear = false, corners, planes, skinPlanes, spheres } = part;
  const points = Array.from({ length: corners.length / 3 }, (_, i) =>
    new Vector3().fromArray(corners, 3 * i),
  );
  const bounds = new Sphere().setFromPoints(points);
  return { role, isSkirt, isHeadwear, corners, planes, skinPlanes, spheres, bone, bounds };
}

/** Parts gape where the body bends, so each goes on into its neighbour by this share of its radius. */
const OVERLAP = 0.12;

const [local, leaning, candidate] = [new Vector3(), new Vector3(), new Vector3()];

/** False if a point is surely further than `reach` from a solid. */
export function isNear(solid: Solid, frame: Frame, point: Vector3, reach: number): boolean {
  const { bone, planes } = solid;
  toLocal(local.copy(point), frame, bone);
  for (let o = planes.length - 4; o >= 0; o -= 4) if (heightOver(planes, o) > reach) return false;
  return true;
}

/**
 * How far a point is outside a solid's skin, which is negative inside, and the `normal` along which
 * that is measured. It is Infinity beyond `reach`, and where the point is a neighbouring part's.
 */
export function distanceTo(
  normal: Vector3,
  { bone, bounds, planes, skinPlanes }: Solid,
  frame: Frame,
  point: Vector3,
  reach: number,
): number {
  toLocal(local.copy(point), frame, bone);
  if (local.distanceToSquared(bounds.center) > (bounds.radius + reach) ** 2) return Infinity;
  for (let o = 4 * skinPlanes; o < planes.length; o += 4) {
    if (heightOver(planes, o) > OVERLAP * bounds.radius) return Infinity;
  }
  let face = -1;
  let most = -Infinity;
  for (let o = 0; o < 4 * skinPlanes; o += 4) {
    const height = heightOver(planes, o);
    if (height <= most) continue;
    if (height > reach) return Infinity;
    most = height;
    face = o;
  }
  if (face < 0) return Infinity;
  rotate(normal.set(planes[face], planes[face + 1], planes[face + 2]), frame, bone);
  return most;
}

/**
 * From deep inside, the nearest skin may be on the wrong side. This is `distanceTo` a face that is
 * near and looks the way of `lean`, which counts for as many metres as it is long.
 */
export function distanceToward(
  normal: Vector3,
  { bone, planes, skinPlanes }: Solid,
  frame: Frame,
  point: Vector3,
  lean: Vector3,
): number {
  toLocal(local.copy(point), frame, bone);
  rotate(leaning.copy(lean), frame, bone, -1).add(local);
  let face = 0;
  const score = (o: number): number => along(planes, o, leaning) - planes[o + 3];
  for (let o = 4; o < 4 * skinPlanes; o += 4) if (score(o) > score(face)) face = o;
  rotate(normal.set(planes[face], planes[face + 1], planes[face + 2]), frame, bone);
  return heightOver(planes, face);
}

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
    const distance = distanceTo(
      candidate,
      solids[i],
      frame,
      point,
      Math.min(reach, Math.max(0, least)),
    );
    if (distance >= least) continue;
    least = distance;
    normal.copy(candidate);
  }
  return least;
}

/** Writes the corner of a solid that is furthest along a direction in world space. */
export function furthestCorner(out: Vector3, solid: Solid, frame: Frame, way: Vector3): Vector3 {
  const { corners, bone } = solid;
  rotate(local.copy(way), frame, bone, -1);
  let best = 0;
  let most = -Infinity;
  for (let o = 0; o < corners.length; o += 3) {
    const distance = along(corners, o, local);
    if (distance <= most) continue;
    most = distance;
    best = o;
  }
  return toWorld(out.set(corners[best], corners[best + 1], corners[best + 2]), frame, bone);
}

function heightOver(planes: Float32Array, o: number): number {
  return along(planes, o, local) - planes[o + 3];
}

function along(values: Float32Array, o: number, { x, y, z }: Vector3): number {
  return values[o] * x + values[o + 1] * y + values[o + 2] * z;
}
