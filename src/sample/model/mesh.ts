import { Vector3 } from 'three';
import { rightTwin } from '../skeleton';
import type { Paint } from './palette';
import type { Weights } from './skin';

export interface Vertex {
  position: Vector3;
  normal: Vector3;
  weights: Weights;
}

/** Triangles of one colour, wound anticlockwise. */
export interface PaintedMesh {
  paint: Paint;
  vertices: Vertex[];
  indices: number[];
}

/** Mirrors a left-side vertex to the right. */
export function mirrorVertex({ position, normal, weights }: Vertex): Vertex {
  return {
    position: new Vector3(-position.x, position.y, position.z),
    normal: new Vector3(-normal.x, normal.y, normal.z),
    weights: weights.map(([bone, share]) => [rightTwin(bone), share]),
  };
}

/** Mirrors a left-side mesh to the right. */
export function mirror({ paint, vertices, indices }: PaintedMesh): PaintedMesh {
  return { paint, vertices: vertices.map(mirrorVertex), indices: indices.toReversed() };
}

/** A mesh on the left, and its mirror image. */
export function pair(left: PaintedMesh): PaintedMesh[] {
  return [left, mirror(left)];
}

/** A sheet of `columns` by `rows` cells. It faces a viewer for whom u runs right and v up. */
export function sheet(
  paint: Paint,
  columns: number,
  rows: number,
  vertexAt: (u: number, v: number) => Vertex,
): PaintedMesh {
  const mesh: PaintedMesh = { paint, vertices: [], indices: [] };
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const here = mesh.vertices.push(vertexAt(column / columns, row / rows)) - 1;
      const above = here + columns + 1;
      if (row === rows || column === columns) continue;
      mesh.indices.push(here, here + 1, above + 1, here, above + 1, above);
    }
  }
  return mesh;
}

/** One mesh for each paint, so that each takes a single draw call. */
export function mergeByPaint(meshes: PaintedMesh[]): PaintedMesh[] {
  const merged = new Map<Paint, PaintedMesh>();
  for (const { paint, vertices, indices } of meshes) {
    const before: PaintedMesh = merged.get(paint) ?? { paint, vertices: [], indices: [] };
    merged.set(paint, {
      paint,
      vertices: before.vertices.concat(vertices),
      indices: before.indices.concat(indices.map((index) => index + before.vertices.length)),
    });
  }
  return [...merged.values()];
}
