import type { Vector3 } from 'three';
import { clamp, lerp, type Vec3 } from '../../rig/math';
import { curve, ramp } from '../curve';
import { mixWeights, type WeightField } from './skin';

/** A signed distance field: the approximate distance to a surface in metres, negative inside. */
export type Field = (x: number, y: number, z: number) => number;

/** A shape and the bones that move it. */
export interface Solid {
  field: Field;
  skin: WeightField;
}

/** A cross-section of a column: its position along the axis, its two radii, and its centre. */
type Section = [at: number, radiusU: number, radiusV: number, u: number, v: number];

function length(x: number, y: number, z: number): number {
  return Math.sqrt(x * x + y * y + z * z);
}

function smoothMin(a: number, b: number, radius: number): number {
  const overlap = Math.max(radius - Math.abs(a - b), 0);
  return Math.min(a, b) - (overlap * overlap) / (4 * radius);
}

export function ellipsoid([cx, cy, cz]: Vec3, [rx, ry, rz]: Vec3): Field {
  const least = Math.min(rx, ry, rz);
  return (x, y, z) => (length((x - cx) / rx, (y - cy) / ry, (z - cz) / rz) - 1) * least;
}

/** A tapering rod with round ends. */
export function rod(from: Vector3, to: Vector3, fromRadius: number, toRadius: number): Field {
  const { x: dx, y: dy, z: dz } = to.clone().sub(from);
  const squared = dx * dx + dy * dy + dz * dz;
  return (x, y, z) => {
    const px = x - from.x;
    const py = y - from.y;
    const pz = z - from.z;
    const t = clamp((px * dx + py * dy + pz * dz) / squared, 0, 1);
    return length(px - dx * t, py - dy * t, pz - dz * t) - lerp(fromRadius, toRadius, t);
  };
}

/**
 * Elliptic sections lofted along an axis, with the edges of both ends rounded by `bevel`.
 * U and V are the other two axes, in alphabetical order.
 */
export function loft(axis: 'x' | 'y' | 'z', bevel: number, sections: Section[]): Field {
  const [radiusU, radiusV, centreU, centreV] = [1, 2, 3, 4].map((k) =>
    curve(...sections.map((section): [number, number] => [section[0], section[k]])),
  );
  const start = sections[0][0];
  const end = sections[sections.length - 1][0];
  const field: Field = (at, u, v) => {
    const ru = radiusU(at);
    const rv = radiusV(at);
    const side = (length((u - centreU(at)) / ru, (v - centreV(at)) / rv, 0) - 1) * Math.min(ru, rv);
    return -smoothMin(-side, Math.min(at - start, end - at), bevel);
  };
  if (axis === 'x') return field;
  return axis === 'y' ? (x, y, z) => field(y, x, z) : (x, y, z) => field(z, x, y);
}

/** The smooth union of shapes, with fillets about `radius` wide. */
export function union(radius: number, ...fields: Field[]): Field {
  return fields.reduce((a, b) => (x, y, z) => smoothMin(a(x, y, z), b(x, y, z), radius));
}

/** The intersection of two shapes, with its edge rounded. */
export function intersect(radius: number, a: Field, b: Field): Field {
  return (x, y, z) => -smoothMin(-a(x, y, z), -b(x, y, z), radius);
}

/** A shape on the left, and its mirror image. */
export function bothSides(field: Field): Field {
  return (x, y, z) => field(Math.abs(x), y, z);
}

/** The smooth union of two solids. Weights blend where their distances differ by under `reach`. */
export function joinSolids(a: Solid, b: Solid, radius: number, reach: number): Solid {
  return {
    field: union(radius, a.field, b.field),
    skin(point) {
      const { x, y, z } = point;
      const share = ramp(a.field(x, y, z) - b.field(x, y, z), -reach, reach);
      return mixWeights(a.skin(point), b.skin(point), share);
    },
  };
}
