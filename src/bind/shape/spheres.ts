import { Sphere, Vector3 } from 'three';
import { clamp, lerp } from '../../rig/math';
import type { Role } from '../../rig/roles';
import { tPoseDirection } from '../humanoid/t-pose';
import { type Hull, meanOf, spanAlong } from './hull';
import type { PosedJoint } from './t-posed';

const UP = new Vector3(0, 1, 0);

/** Spheres in a row along an arm's or a finger's bone, or two by two in a palm. */
export function fillWithSpheres(role: Role, hull: Hull, { bone }: PosedJoint): Sphere[] {
  const along = bone.lengthSq() > 0 ? bone.clone().normalize() : (tPoseDirection(role) ?? UP);
  const [first, last] = spanAlong(hull.corners, along);
  const { radius: middling } = sectionAt(hull, along, (first + last) / 2);
  const isPalm = role.endsWith('Hand');
  const isFinger = !isPalm && !role.endsWith('Arm');
  const fitting = Math.round((last - first) / (2 * middling));
  const count = isFinger ? (role.endsWith('Distal') ? 2 : 1) : clamp(fitting, isPalm ? 2 : 3, 4);
  const inset = Math.min(middling, (last - first) / 2);
  return Array.from({ length: count }).flatMap((_, i) => {
    const share = count === 1 ? 0.5 : i / (count - 1);
    const section = sectionAt(hull, along, lerp(first + inset, last - inset, share));
    const { centre, radius, thinRadius, wide } = section;
    if (!isPalm) return [new Sphere(centre, radius)];
    const aside = wide.setLength(wide.length() - thinRadius);
    return [1, -1].map((way) => new Sphere(centre.clone().addScaledVector(aside, way), thinRadius));
  });
}

/** A cut across a hull. */
export interface Section {
  centre: Vector3;
  /** Half of its mean width, and of its least. */
  radius: number;
  thinRadius: number;
  /** The unit direction of its least width. */
  thin: Vector3;
  /** From its centre to its edge, at right angles to `thin`. */
  wide: Vector3;
}

const WIDTHS = 16;

/** The cut at `distance` along the unit vector `along`, or at the hull's nearer end. */
export function sectionAt({ corners }: Hull, along: Vector3, distance: number): Section {
  const [first, last] = spanAlong(corners, along);
  const level = clamp(distance, lerp(first, last, 0.01), lerp(first, last, 0.99));
  const heights = corners.map((corner) => corner.dot(along) - level);
  const cuts = corners.flatMap((a, i) =>
    heights[i] > 0
      ? []
      : corners.flatMap((b, j) =>
          heights[j] > 0 ? [a.clone().lerp(b, heights[i] / (heights[i] - heights[j]))] : [],
        ),
  );
  const start = new Vector3(0, 0, 1).cross(along).normalize();
  const widths = Array.from({ length: WIDTHS }, (_, i) => {
    const direction = start.clone().applyAxisAngle(along, (Math.PI * i) / WIDTHS);
    const [low, high] = spanAlong(cuts, direction);
    return { direction, half: (high - low) / 2, middle: (high + low) / 2 };
  });
  const thin = widths.reduce((a, b) => (b.half < a.half ? b : a));
  const wide = widths[(widths.indexOf(thin) + WIDTHS / 2) % WIDTHS];
  const middles = widths.map(({ direction, middle }) =>
    direction.clone().multiplyScalar(2 * middle),
  );
  return {
    centre: meanOf(middles).addScaledVector(along, level),
    radius: widths.reduce((sum, { half }) => sum + half, 0) / WIDTHS,
    thinRadius: thin.half,
    thin: thin.direction,
    wide: wide.direction.clone().multiplyScalar(wide.half),
  };
}
