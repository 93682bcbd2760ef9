import type { PolygonMesh } from './polygon-mesh';

interface Welded {
  /** The vertex of each corner. */
  cornerVertices: Uint32Array;
  /** The first corner of each vertex. */
  vertexCorners: number[];
}

/** How many of a point's vertices a corner is compared with, so that a huge fan stays quick. */
const MOST_CANDIDATES = 32;

/** Merges the corners that share a point, a normal, UVs and a colour into one vertex. */
export function weld({ points, corners, normals, uvs, colors }: PolygonMesh): Welded {
  const cornerVertices = new Uint32Array(corners.length);
  const vertexCorners: number[] = [];
  // Each point's vertices form a list, newest first.
  const newest = new Int32Array(Math.floor(points.length / 3)).fill(-1);
  const older: number[] = [];

  const findVertex = (corner: number): number => {
    let vertex = newest[corners[corner]];
    for (let tries = 0; vertex >= 0 && tries < MOST_CANDIDATES; tries++) {
      const other = vertexCorners[vertex];
      const isAlike =
        agree(normals, 3, corner, other) &&
        agree(uvs, 2, corner, other) &&
        agree(colors, 3, corner, other);
      if (isAlike) return vertex;
      vertex = older[vertex];
    }
    older.push(newest[corners[corner]]);
    newest[corners[corner]] = vertexCorners.length;
    return vertexCorners.push(corner) - 1;
  };
  for (let corner = 0; corner < corners.length; corner++)
    cornerVertices[corner] = findVertex(corner);
  return { cornerVertices, vertexCorners };
}

function agree(
  values: ArrayLike<number> | undefined,
  width: number,
  a: number,
  b: number,
): boolean {
  for (let k = 0; values && k < width; k++) {
    if (Math.abs(values[width * a + k] - values[width * b + k]) > 1e-6) return false;
  }
  return true;
}
