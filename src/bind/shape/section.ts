import { Vector3 } from 'three';
import { clamp, lerp } from '../../rig/math';
import { type Hull, meanOf, spanAlong } from './hull';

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

const WIDTHS = 12;

/** The cut at `distance` along the unit vector `along`, or at the hull's nearer end. */
export function sectionAt({ corners, faces }: Hull, along: Vector3, distance: number): Section {
  const [first, last] = spanAlong(corners, along);
  const level = clamp(distance, lerp(first, last, 0.01), lerp(first, last, 0.99));
  const cuts: Vector3[] = [];
  for (const face of faces) {
    for (const [i, a] of face.corners.entries()) {
      // The corners come by triangles, and each edge is taken in the one where it rises.
      const b = face.corners[i % 3 === 2 ? i - 2 : i + 1];
      const [below, above] = [level - a.dot(along), b.dot(along) - level];
      if (below >= 0 && above > 0) cuts.push(a.clone().lerp(b, below / (below + above)));
    }
  }
  const start = (Math.abs(along.z) < 0.99 ? new Vector3(0, 0, 1) : new Vector3(1, 0, 0))
    .cross(along)
    .normalize();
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
