import { Quaternion, Vector3 } from 'three';
import type { BodyPart } from '../../../rig/body-shape';
import { type World, worldPosition, worldRotation } from '../../../rig/world';

const local = new Vector3();
const origin = new Vector3();
const turn = new Quaternion();

/** How far a point is outside the furthest face of a part's hull. It is negative inside. */
export function hullDistance(part: BodyPart, world: World, point: Vector3, faces?: number): number {
  const { node, planes } = part;
  const { x, y, z } = local
    .subVectors(point, worldPosition(world, node, origin))
    .applyQuaternion(worldRotation(world, node, turn).invert());
  let distance = -Infinity;
  for (let o = 0, end = faces === undefined ? planes.length : 4 * faces; o < end; o += 4) {
    const along = planes[o] * x + planes[o + 1] * y + planes[o + 2] * z;
    distance = Math.max(distance, along - planes[o + 3]);
  }
  return distance;
}
