import type { Matrix4 } from 'three';

/**
 * A mesh as modelling packages keep it: polygons of any size whose corners share points, but
 * have normals and texture coordinates of their own.
 */
export interface PolygonMesh {
  name: string;
  node: number;
  /** 3 per point. */
  points: Float64Array;
  /** The point of each corner, polygon after polygon. */
  corners: ArrayLike<number>;
  /** The number of corners in each polygon. */
  sizes: number[];
  /** The material of each polygon. */
  materials: number[];
  /** 3 per corner. Where they are absent or zero, smooth ones are made. */
  normals?: ArrayLike<number>;
  /** 2 per corner, with (0, 0) at the image's bottom left. */
  uvs?: ArrayLike<number>;
  /** 3 per corner, in sRGB. */
  colors?: ArrayLike<number>;
  /** Applied to the points, normals and morphs before skinning. */
  transform: Matrix4;
  joints?: SkinJoint[];
  morphs: PointMorph[];
}

/** A node that moves part of a skin. */
export interface SkinJoint {
  node: number;
  inverseBind: Matrix4;
  points: ArrayLike<number>;
  /** One for each of `points`. */
  weights: ArrayLike<number>;
}

export interface PointMorph {
  morph: number;
  /** 3 for each point that moves. */
  offsets: Map<number, number[]>;
}
