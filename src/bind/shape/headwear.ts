import { Vector3 } from 'three';
import { boundedHull, depthIn, meanOf, spanAlong } from './hull';
import type { PosedPart } from './part';
import type { PosedMesh } from './posed-mesh';
import type { TPosed } from './t-posed';

/** Headwear that stands out less than this needs no part of its own. Metres, on an adult. */
const LEAST_STANDOFF = 0.02;
/** It reaches this many times as far as the head. What goes further is hair that would give. */
const REACH = 2;

/** The head with all that is rigidly on it, if that is much more than the head. */
export function headwearParts({ scale }: TPosed, mesh: PosedMesh, flesh: PosedPart[]): PosedPart[] {
  const head = flesh.find(({ role }) => role === 'head')?.hull;
  if (!head) return [];
  const centre = meanOf(head.corners);
  const reach = REACH * Math.max(...head.corners.map((corner) => corner.distanceTo(centre)));
  const [chin] = spanAlong(head.corners, new Vector3(0, 1, 0));
  const point = new Vector3();
  const points = head.corners.flatMap((corner) => corner.toArray());
  for (let vertex = 0; vertex < mesh.roles.length; vertex++) {
    if (mesh.roles[vertex] !== 'head' || mesh.isLoose[vertex]) continue;
    point.fromArray(mesh.points, 3 * vertex);
    if (point.y >= chin && point.distanceTo(centre) < reach) points.push(point.x, point.y, point.z);
  }
  const hull = boundedHull(points, 56);
  const standsOut = hull?.corners.some((each) => depthIn(head, each) < -LEAST_STANDOFF * scale);
  return hull && standsOut ? [{ role: 'head', hull, isHeadwear: true }] : [];
}
