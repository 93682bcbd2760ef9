import { MeshoptSimplifier } from 'meshoptimizer';
import { Vector3 } from 'three';
import type { Vec3 } from '../../rig/math';
import type { Field, Solid } from './fields';
import type { PaintedMesh } from './mesh';
import type { Paint } from './palette';

/** A box around the whole shape, the grid's cell size, and the triangle budget. */
export interface SculptBounds {
  from: Vec3;
  to: Vec3;
  cell: number;
  triangles: number;
}

/** Must be awaited before the first `sculpt`. */
export const sculptorReady: Promise<void> = MeshoptSimplifier.ready;

/** Meshes a solid finely, simplifies it to its budget, and snaps the vertices to the surface. */
export function sculpt(paint: Paint, { field, skin }: Solid, bounds: SculptBounds): PaintedMesh {
  const { points, triangles } = surfaceNet(field, bounds);
  const [kept] = MeshoptSimplifier.simplify(triangles, points, 3, bounds.triangles * 3, 1, [
    'Regularize', // Long, thin triangles would crease where a limb bends.
  ]);
  const numbers = new Map([...new Set(kept)].map((point, number) => [point, number]));
  const vertices = [...numbers.keys()].map((point) => {
    const position = new Vector3().fromArray(points, point * 3);
    const slope = gradient(field, position, bounds.cell / 2);
    position.addScaledVector(slope, -field(position.x, position.y, position.z) / slope.lengthSq());
    const normal = gradient(field, position, bounds.cell).normalize();
    return { position, normal, weights: skin(position) };
  });
  return { paint, vertices, indices: Array.from(kept, (point) => numbers.get(point) ?? 0) };
}

/** A field's gradient, which points outwards, by central differences of `step` metres. */
export function gradient(field: Field, { x, y, z }: Vector3, step: number): Vector3 {
  return new Vector3(
    field(x + step, y, z) - field(x - step, y, z),
    field(x, y + step, z) - field(x, y - step, z),
    field(x, y, z + step) - field(x, y, z - step),
  ).divideScalar(2 * step);
}

/** The field at every grid point, X fastest. Far from the surface, only the sign is exact. */
function sampleGrid(
  field: Field,
  { from, cell }: SculptBounds,
  [nx, ny, nz]: number[],
): Float32Array {
  const values = new Float32Array(nx * ny * nz);
  for (let row = 0; row < ny * nz; row++) {
    const y = from[1] + (row % ny) * cell;
    const z = from[2] + Math.floor(row / ny) * cell;
    for (let i = 0; i < nx; ) {
      const distance = field(from[0] + i * cell, y, z);
      const next = Math.min(nx, i + Math.max(1, Math.floor((0.6 * Math.abs(distance)) / cell)));
      for (; i < next; i++) values[row * nx + i] = distance;
    }
  }
  return values;
}

/** Surface nets: a point in each cell that the surface crosses, a quad round each edge it cuts. */
function surfaceNet(
  field: Field,
  bounds: SculptBounds,
): { points: Float32Array; triangles: Uint32Array } {
  const { from, to, cell } = bounds;
  const size = from.map((low, axis) => Math.ceil((to[axis] - low) / cell) + 1);
  const strides = [1, size[0], size[0] * size[1]];
  const values = sampleGrid(field, bounds, size);
  const cells = new Map<number, { number: number; sum: Vector3; cuts: number }>();
  const addCut = (key: number, cut: Vector3): number => {
    const entry = cells.get(key) ?? { number: cells.size, sum: new Vector3(), cuts: 0 };
    cells.set(key, entry);
    entry.sum.add(cut);
    entry.cuts++;
    return entry.number;
  };

  const triangles: number[] = [];
  for (let axis = 0; axis < 3; axis++) {
    const [along, u, v] = [0, 1, 2].map((k) => strides[(axis + k) % 3]);
    for (let corner = 0; corner + along < values.length; corner++) {
      const here = values[corner];
      const there = values[corner + along];
      if (here < 0 === there < 0) continue;
      const steps = strides.map((stride, k) => Math.floor(corner / stride) % size[k]);
      steps[axis] += here / (here - there);
      const cut = new Vector3().fromArray(steps.map((step, k) => from[k] + step * cell));
      const [a, b, c, d] = [u + v, v, 0, u].map((back) => addCut(corner - back, cut));
      triangles.push(...(here < 0 ? [a, b, c, a, c, d] : [a, c, b, a, d, c]));
    }
  }
  const points = [...cells.values()].flatMap(({ sum, cuts }) => sum.divideScalar(cuts).toArray());
  return { points: new Float32Array(points), triangles: new Uint32Array(triangles) };
}
