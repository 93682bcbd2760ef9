import {
  CircleGeometry,
  type ColorRepresentation,
  Group,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  type PerspectiveCamera,
  Vector3,
} from 'three';
import { createFloorMarks, type FloorPoint } from './floor-marks';
import { PALETTE } from './palette';

/** A character's `path` on the floor, with a dot for each of its points. */
export interface PathLine {
  object: Object3D;
  show(curve: readonly FloorPoint[], points: readonly FloorPoint[]): void;
  /** Turns the dots to the camera, and keeps them one size on a canvas that is so many pixels high. */
  face(camera: PerspectiveCamera, height: number): void;
  dispose(): void;
}

const DOT_PIXELS = 6;

export function createPathLine(sizeMetres: number): PathLine {
  const line = createFloorMarks(sizeMetres, PALETTE.route);
  const disc = new CircleGeometry(1, 20);
  const paint = (color: ColorRepresentation): MeshBasicMaterial =>
    new MeshBasicMaterial({ color, toneMapped: false, depthTest: false, transparent: true });
  const [first, later] = [PALETTE.after, PALETTE.route].map(paint);
  const dots = new Group();
  const place = new Vector3();

  return {
    object: new Group().add(line.object, dots),
    show(curve, points) {
      line.show(curve, []);
      dots.clear();
      for (const [i, { x, z }] of points.entries()) {
        const dot = new Mesh(disc, i === 0 ? first : later);
        dot.position.set(x, 0, z);
        dot.renderOrder = 1000;
        dots.add(dot);
      }
    },
    face(camera, height) {
      const perPixel = (2 * Math.tan((camera.fov * Math.PI) / 360)) / height;
      for (const dot of dots.children) {
        dot.lookAt(camera.position);
        const metres = dot.getWorldPosition(place).distanceTo(camera.position);
        dot.scale.setScalar(DOT_PIXELS * perPixel * metres);
      }
    },
    dispose() {
      for (const each of [line, disc, first, later]) each.dispose();
    },
  };
}
