import { Box3, Plane, Vector3 } from 'three';
import { ConvexHull } from 'three/addons/math/ConvexHull.js';
import { DEGREE } from '../../rig/math';

export interface Hull {
  corners: Vector3[];
  faces: HullFace[];
}

export interface HullFace {
  /** Its normal points outwards. */
  plane: Plane;
  /** Of its triangles, 3 each. */
  corners: Vector3[];
}

/** A corner that adds less than this share of the part's size is not worth having. */
const TOLERANCE = 0.006;
/** An error in a sole counts this many times. */
const SOLE_WEIGHT = 6;

/** `count` directions spread evenly over a sphere, on a Fibonacci spiral. */
export function evenDirections(count: number): Vector3[] {
  return Array.from({ length: count }, (_, i) =>
    new Vector3().setFromSphericalCoords(1, Math.acos(1 - (2 * i + 1) / count), 2.39996 * i),
  );
}

const AXES = [0, 1, 2].flatMap((k) => [1, -1].map((sign) => new Vector3().setComponent(k, sign)));
const [FINE, COARSE] = [150, 26].map((count) => [...AXES, ...evenDirections(count)]);

/** Down, as a foot sees it while it rolls from heel to tip and from edge to edge. */
const SOLE_DIRECTIONS = [
  new Vector3(0, -1, 0),
  ...[1.5, 5, 11, 20, 32, 48, 68].flatMap((tilt) =>
    Array.from({ length: 8 }, (_, i) =>
      new Vector3().setFromSphericalCoords(1, (180 - tilt) * DEGREE, 45 * i * DEGREE),
    ),
  ),
];

/**
 * The convex hull of at most `most` of `points` (3 values each): those that lose least of the whole
 * hull. `hasSole` spends them on the underside first. Undefined if they have no volume.
 */
export function boundedHull(points: number[], most: number, hasSole = false): Hull | undefined {
  if (points.length === 0) return undefined;
  // A long thin part changes most in the directions across it.
  const size = new Box3().setFromArray(points).getSize(new Vector3());
  const tolerance = TOLERANCE * size.length();
  size.addScalar(tolerance || 1);
  const around = (most > 16 ? FINE : COARSE).map((each) => each.clone().divide(size).normalize());
  const directions = hasSole ? [...around, ...SOLE_DIRECTIONS] : around;
  const extremes = directions.map((direction) => farthestAlong(points, direction));
  const missed = directions.map(() => Number.POSITIVE_INFINITY);
  const corners: Vector3[] = [];
  for (let worst = 0; corners.length < most && missed[worst] > tolerance; ) {
    const corner = extremes[worst];
    corners.push(corner);
    for (let i = 0; i < directions.length; i++) {
      const short = directions[i].dot(extremes[i]) - directions[i].dot(corner);
      missed[i] = Math.min(missed[i], i < around.length ? short : SOLE_WEIGHT * short);
    }
    worst = missed.indexOf(Math.max(...missed));
  }
  // Faces between corners on the skin lie beneath it, so all but a sole is grown to even that out.
  const lift = hasSole ? 0 : missed.reduce((sum, each) => sum + each, 0) / missed.length;
  const middle = meanOf(corners);
  const hull = hullOf(corners.map((each) => each.clone().sub(middle).setLength(lift).add(each)));
  // The planes of a sliver or a speck enclose nothing, or far too much.
  return tolerance > 0 && hull.faces.length > 3 && depthIn(hull, middle) > tolerance / 2
    ? hull
    : undefined;
}

function farthestAlong(points: number[], { x, y, z }: Vector3): Vector3 {
  let best = 0;
  let most = Number.NEGATIVE_INFINITY;
  for (let i = 0; i < points.length; i += 3) {
    const along = x * points[i] + y * points[i + 1] + z * points[i + 2];
    if (along <= most) continue;
    best = i;
    most = along;
  }
  return new Vector3().fromArray(points, best);
}

export function meanOf(points: readonly Vector3[]): Vector3 {
  return points.reduce((sum, point) => sum.add(point), new Vector3()).divideScalar(points.length);
}

export function hullOf(points: Vector3[]): Hull {
  const middle = meanOf(points);
  // A speck in the middle gives flat input a volume.
  const speck = evenDirections(4).map((each) => each.multiplyScalar(1e-4).add(middle));
  const found = new ConvexHull().setFromPoints([...points, ...speck]).faces;
  const largest = Math.max(...found.map(({ area }) => area));
  const faces: HullFace[] = [];
  for (const face of found.filter(({ area }) => area > 1e-9 * largest)) {
    const corners = [0, 1, 2].map((i) => face.getEdge(i).head().point);
    const coplanar = faces.find(({ plane }) => plane.normal.dot(face.normal) > 1 - 1e-6);
    if (coplanar) coplanar.corners.push(...corners);
    else faces.push({ plane: new Plane(face.normal, -face.constant), corners });
  }
  return { corners: [...new Set(faces.flatMap(({ corners }) => corners))], faces };
}

/** How far `point` is beneath the nearest face. Negative outside. */
export function depthIn({ faces }: Hull, point: Vector3): number {
  let depth = Number.POSITIVE_INFINITY;
  for (const { plane } of faces) depth = Math.min(depth, -plane.distanceToPoint(point));
  return depth;
}

/** The least and the greatest of the corners' distances along `direction`. */
export function spanAlong(corners: readonly Vector3[], direction: Vector3): [number, number] {
  let [least, most] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const corner of corners) {
    least = Math.min(least, corner.dot(direction));
    most = Math.max(most, corner.dot(direction));
  }
  return [least, most];
}
