import { EdgesGeometry, Group, LineSegments, Vector3 } from 'three';
import { ConvexGeometry } from 'three/addons/geometries/ConvexGeometry.js';
import type { BodyPart } from '../rig/body-shape';
import { worldPosition, worldRotation } from '../rig/world';
import { SHAPE_COLORS } from './palette';
import { disposeTree } from './tree';
import { createWireMaterial, WIRE_ORDER, type Wires } from './wires';

/** Faces that meet at less than this many degrees are drawn as one. */
const CREASE_DEGREES = 10;

/** The edges of each part's hull, on its bone. */
export function createShapeWires(parts: readonly BodyPart[]): Wires {
  const object = new Group();
  for (const { corners, isSkirt, isHeadwear } of parts) {
    const points = Array.from({ length: corners.length / 3 }, (_, i) =>
      new Vector3().fromArray(corners, 3 * i),
    );
    const color = SHAPE_COLORS[isSkirt ? 'skirt' : isHeadwear ? 'headwear' : 'body'];
    const edges = new EdgesGeometry(new ConvexGeometry(points), CREASE_DEGREES);
    const lines = new LineSegments(edges, createWireMaterial({ color, opacity: 0.75 }));
    lines.renderOrder = WIRE_ORDER;
    object.add(lines);
  }
  return {
    object,
    update(world) {
      for (const [i, { position, quaternion }] of object.children.entries()) {
        worldPosition(world, parts[i].node, position);
        worldRotation(world, parts[i].node, quaternion);
      }
    },
    dispose: () => disposeTree(object),
  };
}
