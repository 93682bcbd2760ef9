import {
  BufferGeometry,
  Color,
  DoubleSide,
  Float32BufferAttribute,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  Shape,
  ShapeGeometry,
} from 'three';
import type { Side } from '../rig/roles';
import { PALETTE } from './palette';
import { disposeTree } from './tree';

/** A point on the floor. */
export interface FloorPoint {
  x: number;
  z: number;
}

/** The ball of a grounded foot, and the angle about Y from +Z to its toes. */
export interface Footprint extends FloorPoint {
  side: Side;
  headingRadians: number;
}

/** A character's path and footprints, painted on the floor. */
export interface FloorMarks {
  object: Object3D;
  show(path: readonly FloorPoint[], prints: readonly Footprint[]): void;
  dispose(): void;
}

const COLORS = {
  left: new Color(PALETTE.leftFoot),
  right: new Color(PALETTE.rightFoot),
};

/** As a share of the character's size. */
const PATH_HALF_WIDTH = 0.005;
const FOOT_LENGTH = 0.145;

/** The triangles of a left sole one unit long, with its ball at the origin and its toes along +Z. */
function soleTriangles(): FloorPoint[] {
  const sole = new Shape()
    .moveTo(-0.05, 0.3)
    .bezierCurveTo(0.12, 0.3, 0.21, 0.1, 0.19, -0.08)
    .bezierCurveTo(0.17, -0.28, 0.14, -0.4, 0.13, -0.56)
    .bezierCurveTo(0.12, -0.75, -0.13, -0.75, -0.13, -0.56)
    .bezierCurveTo(-0.13, -0.42, -0.05, -0.34, -0.13, -0.16)
    .bezierCurveTo(-0.22, 0.04, -0.19, 0.3, -0.05, 0.3);
  const { position } = new ShapeGeometry(sole, 4).toNonIndexed().attributes;
  return Array.from({ length: position.count }, (_, i) => ({
    x: position.getX(i),
    z: position.getY(i),
  }));
}

export function createFloorMarks(
  sizeMetres: number,
  pathColor: string = PALETTE.accent,
): FloorMarks {
  // Like the floor, it is painted first and hides nothing.
  const material = new MeshBasicMaterial({
    vertexColors: true,
    side: DoubleSide,
    toneMapped: false,
    depthTest: false,
    depthWrite: false,
  });
  const object = new Mesh(new BufferGeometry(), material);
  object.frustumCulled = false;
  object.renderOrder = -999;
  const sole = soleTriangles();
  const ink = new Color(pathColor);

  return {
    object,
    show(path, prints) {
      const positions: number[] = [];
      const colors: number[] = [];
      const paint = (corners: FloorPoint[], { r, g, b }: Color): void => {
        for (const { x, z } of corners) {
          positions.push(x, 0, z);
          colors.push(r, g, b);
        }
      };
      for (const print of prints)
        paint(stamp(sole, print, FOOT_LENGTH * sizeMetres), COLORS[print.side]);
      for (let i = 1; i < path.length; i++)
        paint(stroke(path[i - 1], path[i], PATH_HALF_WIDTH * sizeMetres), ink);
      object.geometry.dispose();
      object.geometry = new BufferGeometry()
        .setAttribute('position', new Float32BufferAttribute(positions, 3))
        .setAttribute('color', new Float32BufferAttribute(colors, 3));
    },
    dispose: () => disposeTree(object),
  };
}

function stamp(sole: FloorPoint[], print: Footprint, lengthMetres: number): FloorPoint[] {
  const cos = lengthMetres * Math.cos(print.headingRadians);
  const sin = lengthMetres * Math.sin(print.headingRadians);
  const flip = print.side === 'left' ? 1 : -1;
  return sole.map(({ x, z }) => ({
    x: print.x + flip * x * cos + z * sin,
    z: print.z + z * cos - flip * x * sin,
  }));
}

/** Two triangles from `a` to `b`, with square ends that close the gaps at corners. */
function stroke(a: FloorPoint, b: FloorPoint, halfWidth: number): FloorPoint[] {
  const angle = Math.atan2(b.x - a.x, b.z - a.z);
  const [x, z] = [halfWidth * Math.sin(angle), halfWidth * Math.cos(angle)];
  const corners = [
    { x: a.x - x + z, z: a.z - z - x },
    { x: a.x - x - z, z: a.z - z + x },
    { x: b.x + x + z, z: b.z + z - x },
    { x: b.x + x - z, z: b.z + z + x },
  ];
  return [0, 1, 2, 2, 1, 3].map((i) => corners[i]);
}
