import { Box3, Ray, Vector3 } from 'three';
import { girthOf, type Thickness } from '../../rig/thickness';
import { hullOf } from './hull';
import { isArm, isTrunk, type PosedPart } from './part';

/** Scales parts across their bones, so that they keep their length. A head scales every way. */
export function thickened(parts: PosedPart[], thickness: Thickness): PosedPart[] {
  return parts.map((part) => {
    const girth = girthOf(part);
    const factor = (girth && thickness[girth]) ?? 1;
    if (factor === 1) return part;
    // The pieces of one length of the body grow from one middle, and so still meet.
    const together = parts.filter(
      (other) => girthOf(other) === girth && (isTrunk(part.role) || other.role === part.role),
    );
    const centre = new Box3()
      .setFromPoints(together.flatMap(({ hull }) => hull.corners))
      .getCenter(new Vector3());
    const scale = new Vector3().setScalar(factor);
    if (girth !== 'head') scale.setComponent(isArm(part.role) ? 0 : 1, 1);
    const scaled = (point: Vector3): Vector3 =>
      point.clone().sub(centre).multiply(scale).add(centre);
    const { hull, palm } = part;
    return {
      ...part,
      hull: hullOf(hull.corners.map(scaled)),
      palm: palm && new Ray(scaled(palm.origin), palm.direction),
    };
  });
}
