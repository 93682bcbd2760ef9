import { type Camera, Line3, type Object3D, Plane, Raycaster, type Vector2, Vector3 } from 'three';
import type { PathPoints, Route } from '../../../blend/route';
import type { PathPoint } from '../../../project/edits/path';
import { SNAP_METRES } from '../../../stage/gizmo';

/** Where a path is seen: in the space of its character's `object`, on a canvas of this size. */
export interface PathView {
  camera: Camera;
  object: Object3D;
  width: number;
  height: number;
}

/** One of a path's points, or the curve just before that point. */
export interface PathHit {
  kind: 'point' | 'curve';
  index: number;
}

const POINT_PIXELS = 12;
const CURVE_PIXELS = 7;
/** The floor near the horizon is too far away to be meant. */
const FURTHEST_METRES = 200;

const FLOOR = new Plane(new Vector3(0, 1, 0));

/** The spot on the character's floor under a pointer, which runs from -1 to 1 across the canvas. */
export function floorAt(
  { camera, object }: PathView,
  pointer: Vector2,
  snaps: boolean,
): PathPoint | undefined {
  const caster = new Raycaster();
  caster.setFromCamera(pointer, camera);
  const ray = caster.ray.applyMatrix4(object.matrixWorld.clone().invert());
  const hit = ray.intersectPlane(FLOOR, new Vector3());
  if (!hit || hit.distanceTo(ray.origin) > FURTHEST_METRES) return undefined;
  if (snaps) hit.divideScalar(SNAP_METRES).round().multiplyScalar(SNAP_METRES);
  return [hit.x, hit.z];
}

/** What is within reach of a pointer on the screen. A point wins over the curve. */
export function pickPath(
  { camera, object, width, height }: PathView,
  path: PathPoints,
  route: Route,
  pointer: Vector2,
): PathHit | undefined {
  const toPixels = new Vector3(width / 2, height / 2, 0);
  const aim = new Vector3(pointer.x, pointer.y).multiply(toPixels);
  const onScreen = (x: number, z: number): Vector3 | undefined => {
    const seen = object.localToWorld(new Vector3(x, 0, z)).project(camera);
    return Math.abs(seen.z) <= 1 ? seen.multiply(toPixels) : undefined;
  };
  const index = nearest(
    path.map(([x, z]) => onScreen(x, z)?.distanceTo(aim)),
    POINT_PIXELS,
  );
  if (index >= 0) return { kind: 'point', index };

  const curve = route.samples.map(({ x, z }) => onScreen(x, z));
  const gaps = curve.map((to, i) => {
    const from = curve[i - 1];
    if (!from || !to || from.equals(to)) return undefined;
    return new Line3(from, to).closestPointToPoint(aim, true, new Vector3()).distanceTo(aim);
  });
  const sample = nearest(gaps, CURVE_PIXELS);
  return sample >= 0 ? { kind: 'curve', index: route.pointAfter(sample) } : undefined;
}

/** The index of the least of `pixels` that is within `reach`, or -1. The later of equals wins. */
function nearest(pixels: readonly (number | undefined)[], reach: number): number {
  const least = pixels.reduce<number>((best, each = Infinity) => Math.min(best, each), reach);
  return pixels.lastIndexOf(least);
}
