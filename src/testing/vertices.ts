import { type Mesh, type Object3D, Vector3 } from 'three';

/** Compares meshes whose vertices come in different orders. */

/** Where three.js draws each vertex under `root`, 3 values each. */
export function drawnVertices(root: Object3D): number[] {
  const point = new Vector3();
  const drawn: number[] = [];
  for (const mesh of root.getObjectsByProperty('isMesh', true) as Mesh[]) {
    const { index, attributes } = mesh.geometry;
    for (const vertex of new Set(index?.array ?? new Array(attributes.position.count).keys()))
      mesh
        .getVertexPosition(vertex, point)
        .applyMatrix4(mesh.matrixWorld)
        .toArray(drawn, drawn.length);
  }
  return drawn;
}

/** Gaps wider than this, in metres, all count as this. */
const REACH = 0.004;

/** The furthest that a vertex of either list is from the other list, in millimetres. */
export function widestGapMm(a: ArrayLike<number>, b: ArrayLike<number>): number {
  return 1000 * Math.max(furthest(a, b), furthest(b, a));
}

function furthest(from: ArrayLike<number>, to: ArrayLike<number>): number {
  const cellOf = (x: number, y: number, z: number): number =>
    (Math.floor(x / REACH) * 8192 + Math.floor(y / REACH)) * 8192 + Math.floor(z / REACH);
  const cells = new Map<number, number[]>();
  for (let o = 0; o < to.length; o += 3) {
    const cell = cellOf(to[o], to[o + 1], to[o + 2]);
    if (!cells.get(cell)?.push(o)) cells.set(cell, [o]);
  }
  const steps = [0, -1, 1];
  const around = steps.flatMap((x) =>
    steps.flatMap((y) => steps.map((z) => (x * 8192 + y) * 8192 + z)),
  );
  let worst = 0;
  for (let o = 0; o < from.length; o += 3) {
    const [x, y, z] = [from[o], from[o + 1], from[o + 2]];
    let nearest = REACH;
    for (let i = 0; i < around.length && nearest > worst; i++) {
      for (const p of cells.get(cellOf(x, y, z) + around[i]) ?? [])
        nearest = Math.min(nearest, Math.hypot(to[p] - x, to[p + 1] - y, to[p + 2] - z));
    }
    worst = Math.max(worst, nearest);
  }
  return worst;
}
