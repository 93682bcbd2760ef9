import { type Camera, Line3, Vector3 } from 'three';
import { worldPosition } from '../rig/world';
import { listLinks } from './bones';
import type { ModelInstance } from './instance';

/** A place on a canvas, in pixels from its top left. */
export interface CanvasPoint {
  x: number;
  y: number;
  width: number;
  height: number;
}

const REACH_PIXELS = 14;

/** A joint wins over the links that end at it. */
const JOINT_BONUS_PIXELS = 3;

/**
 * The bone nearest to the pointer on the screen, if any is within reach.
 * Measuring in pixels makes a small bone as easy to pick as a large one.
 */
export function pickBone(
  instance: Pick<ModelInstance, 'rig' | 'world' | 'object'>,
  camera: Camera,
  { x, y, width, height }: CanvasPoint,
): { node: number; pixels: number } | undefined {
  const { rig, world, object } = instance;
  const onScreen = new Map<number, Vector3>();
  for (const node of rig.bones) {
    const at = object.localToWorld(worldPosition(world, node)).project(camera);
    if (Math.abs(at.z) > 1) continue;
    onScreen.set(node, at.set(((1 + at.x) * width) / 2, ((1 - at.y) * height) / 2, 0));
  }
  const pointer = new Vector3(x, y, 0);
  const hits = [...onScreen].map(([node, at]) => ({
    node,
    pixels: at.distanceTo(pointer) - JOINT_BONUS_PIXELS,
  }));
  for (const { from, to } of listLinks(rig)) {
    const start = onScreen.get(from);
    const end = onScreen.get(to);
    if (!start || !end || start.equals(end)) continue;
    const nearest = new Line3(start, end).closestPointToPoint(pointer, true, new Vector3());
    hits.push({ node: from, pixels: nearest.distanceTo(pointer) });
  }
  return hits.filter(({ pixels }) => pixels <= REACH_PIXELS).sort((a, b) => a.pixels - b.pixels)[0];
}
