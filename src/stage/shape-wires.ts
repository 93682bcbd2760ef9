import { EdgesGeometry, Group, LineSegments, Vector3 } from 'three';
import { ConvexGeometry } from 'three/addons/geometries/ConvexGeometry.js';
import { stoppingPoint } from '../base/interrupt';
import type { BodyPart } from '../rig/body-shape';
import { worldPosition, worldRotation } from '../rig/world';
import { SHAPE_COLORS } from './palette';
import { disposeTree } from './tree';
import { createWireMaterial, WIRE_ORDER, type Wires } from './wires';

/** Faces that meet at less than this many degrees are drawn as one. */
const CREASE_DEGREES = 10;

/** The edges of each part's hull, on its bone. The first update finds them, and may be interrupted. */
export function createShapeWires(parts: readonly BodyPart[]): Wires {
  const object = new Group();
  return {
    object,
    update(world) {
      for (const [i, part] of parts.entries()) {
        const isNew = i === object.children.length;
        if (isNew) object.add(edgesOf(part));
        worldPosition(world, part.node, object.children[i].position);
        worldRotation(world, part.node, object.children[i].quaternion);
        if (isNew) stoppingPoint();
      }
    },
    dispose: () => disposeTree(object),
  };
}

function edgesOf({ corners, isSkirt, isHeadwear }: BodyPart): LineSegments {
  const points = Array.from({ length: corners.length / 3 }, (_, i) =>
    new Vector3().fromArray(corners, 3 * i),
  );
  const color = SHAPE_COLORS[isSkirt ? 'skirt' : isHeadwear ? 'headwear' : 'body'];
  const edges = new EdgesGeometry(new ConvexGeometry(points), CREASE_DEGREES);
  const lines = new LineSegments(edges, createWireMaterial({ color, opacity: 0.75 }));
  lines.renderOrder = WIRE_ORDER;
  return lines;
}
