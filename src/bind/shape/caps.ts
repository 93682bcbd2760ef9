import { Vector3 } from 'three';
import { depthIn, type HullFace, meanOf } from './hull';
import { isArm, isTrunk, type PosedPart } from './part';
import type { TPosed } from './t-posed';

/** A face lies against a neighbour that is within this many metres, on an adult. */
const REACH = 0.015;
/** The least share of a face's normal that is along its column, if it faces the next part. */
const ENDWISE = 0.75;

/** The faces of `part` that are no way out of the body, because another of `parts` lies beyond. */
export function findCaps(body: TPosed, part: PosedPart, parts: PosedPart[]): HullFace[] {
  const neighbours = parts.filter((other) => other !== part && isJoined(body, part, other));
  // A neck covers only the middle of what it stands on.
  const covering = neighbours.filter(({ role }) => role !== 'neck');
  const beyond = new Vector3();
  const caps = part.hull.faces.filter(({ plane: { normal }, corners }) => {
    const isAgainst = (point: Vector3, others: PosedPart[]): boolean => {
      beyond.copy(point).addScaledVector(normal, REACH * body.scale);
      return others.some(({ hull }) => depthIn(hull, beyond) > 0);
    };
    // A hand that left by a skirt's hem would leave its arm inside.
    if (part.isSkirt && normal.y < -ENDWISE) return true;
    const centre = meanOf(corners);
    const isEnd = Math.abs(isArm(part.role) ? normal.x : normal.y) > ENDWISE;
    if (isEnd && isAgainst(centre, covering)) return true;
    return corners.every((corner) => isAgainst(corner.clone().lerp(centre, 0.25), neighbours));
  });
  // A part that is wholly buried still needs a way out.
  return caps.length < part.hull.faces.length ? caps : [];
}

/** Whether `other` stays against `part` in every pose. An arm leaves the trunk's side bare. */
function isJoined({ joints }: TPosed, part: PosedPart, other: PosedPart): boolean {
  if (other.isHeadwear || (other.isSkirt && !part.isSkirt)) return false;
  if (isTrunk(part.role) && isTrunk(other.role)) return true;
  if (part.isSkirt || (isArm(other.role) && !isArm(part.role))) return false;
  return (
    part.role === other.role ||
    joints[part.role]?.parent === other.role ||
    joints[other.role]?.parent === part.role
  );
}
