import { Sphere, Vector3 } from 'three';
import { clamp, lerp } from '../../rig/math';
import type { Role } from '../../rig/roles';
import { tPoseDirection } from '../humanoid/t-pose';
import { type Hull, spanAlong } from './hull';
import { sectionAt } from './section';
import type { PosedJoint } from './t-posed';

const UP = new Vector3(0, 1, 0);

/**
 * Spheres in a row along an arm's or a finger's bone, or two by two in a palm.
 * `isLast` says that no part lies beyond it.
 */
export function fillWithSpheres(
  role: Role,
  hull: Hull,
  { bone }: PosedJoint,
  isLast: boolean,
): Sphere[] {
  const isPalm = role.endsWith('Hand');
  // The tip of a hand with no fingers is only a marker, and may point anywhere.
  const hasTip = bone.lengthSq() > 0 && !(isPalm && isLast);
  const along = hasTip ? bone.clone().normalize() : (tPoseDirection(role) ?? UP);
  const [first, last] = spanAlong(hull.corners, along);
  const [near, far] = [0.1, 0.9].map((share) => {
    const { radius, thinRadius } = sectionAt(hull, along, lerp(first, last, share));
    return Math.min(isPalm ? thinRadius : radius, (last - first) / 2);
  });
  const count = sphereCount(role, (last - first) / (near + far), isLast);
  return Array.from({ length: count }).flatMap((_, i) => {
    const share = count === 1 ? Number(isLast) : i / (count - 1);
    const section = sectionAt(hull, along, lerp(first + near, last - far, share));
    const { centre, radius, thinRadius, wide } = section;
    if (!isPalm) return [new Sphere(centre, radius)];
    const aside = wide.setLength(wide.length() - thinRadius);
    return [1, -1].map((way) => new Sphere(centre.clone().addScaledVector(aside, way), thinRadius));
  });
}

/** A finger has one at its middle knuckle and one at its tip. `widths` is a part's length. */
function sphereCount(role: Role, widths: number, isLast: boolean): number {
  if (role.endsWith('Arm')) return clamp(Math.round(widths), 3, 4);
  if (role.endsWith('Hand')) return isLast ? clamp(Math.round(widths), 2, 4) : 2;
  if (isLast) return widths > 3 ? 2 : 1;
  return /Intermediate|ThumbProximal/.test(role) ? 1 : 0;
}
