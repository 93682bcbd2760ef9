import { Matrix4 } from 'three';
import { type World, worldMatrix } from './world';

/** All of a model's visible triangles as one skinned mesh. A rigid part has one bind of weight 1. */
export interface SkinnedMesh {
  /** 3 per vertex, in the space that its binds take from. */
  positions: Float32Array;
  /** 4 per vertex, indexing `binds`. */
  joints: Uint32Array;
  /** 4 per vertex, summing to 1. */
  weights: Float32Array;
  /** 3 per triangle, counter-clockwise from outside in world space. */
  indices: Uint32Array;
  binds: Bind[];
}

/** A vertex v is at the sum of weight × world(node) × inverse × v. */
export interface Bind {
  /** An entry of a `World`: a node, or the number of nodes for the file's space. */
  node: number;
  inverse: Matrix4;
}

/** Where the vertices are in `world`, 3 values each: all of them, or only `vertices`, in that order. */
export function skinVertices(
  { positions, joints, weights, binds }: SkinnedMesh,
  world: World,
  vertices?: ArrayLike<number>,
): Float32Array {
  const m = new Float64Array(16 * binds.length);
  const matrix = new Matrix4();
  for (const [i, { node, inverse }] of binds.entries()) {
    m.set(worldMatrix(world, node, matrix).multiply(inverse).elements, 16 * i);
  }
  const count = vertices?.length ?? positions.length / 3;
  const out = new Float32Array(3 * count);
  for (let i = 0; i < count; i++) {
    const v = vertices ? vertices[i] : i;
    const x = positions[3 * v];
    const y = positions[3 * v + 1];
    const z = positions[3 * v + 2];
    for (let k = 4 * v; k < 4 * v + 4; k++) {
      const weight = weights[k];
      if (weight === 0) continue;
      const o = 16 * joints[k];
      out[3 * i] += weight * (m[o] * x + m[o + 4] * y + m[o + 8] * z + m[o + 12]);
      out[3 * i + 1] += weight * (m[o + 1] * x + m[o + 5] * y + m[o + 9] * z + m[o + 13]);
      out[3 * i + 2] += weight * (m[o + 2] * x + m[o + 6] * y + m[o + 10] * z + m[o + 14]);
    }
  }
  return out;
}
