import type { Matrix4 } from 'three';
import type { Vec3 } from '../../../rig/math';
import type { Credits } from '../../asset';
import type { EulerOrder } from '../../euler';
import type { WebImage } from '../../image';
import type { Rgba } from '../../surface';
import type { FbxChannels } from '../transform';

/** What an FBX file is written from. Lengths are centimetres, and angles degrees. */
export interface FbxScene {
  /** With Y up a character faces +Z, and with Z up it faces -Y. */
  up: 'y' | 'z';
  /** Parents first. */
  models: FbxModel[];
  takes: FbxTake[];
  fps: number;
  credits?: Credits;
}

export interface FbxModel {
  /** Unique in the file. */
  name: string;
  parent?: FbxModel;
  /** The rig's node that it stands for, which is what curves address. */
  node?: number;
  isJoint: boolean;
  rest: FbxChannels;
  order: EulerOrder;
  /** Its transform in the file's space when the skins were bound. */
  bind: Matrix4;
  /** A joint has none. */
  mesh?: FbxMesh;
}

/** Triangles. A skinned mesh is in the file's space, and any other in its model's. */
export interface FbxMesh {
  positions: Float64Array;
  normals?: Float64Array;
  /** With (0, 0) at the image's bottom left. */
  uvs?: Float64Array;
  /** 4 per vertex, in sRGB. */
  colors?: Float64Array;
  triangles: Int32Array;
  materials: FbxMaterial[];
  /** For each triangle, an index into `materials`. */
  slots: Int32Array;
  clusters: FbxCluster[];
  shapes: FbxShape[];
  /** Set on a speck of a mesh that is there only to carry its shapes' curves. */
  isCarrier?: boolean;
}

/** The vertices that one joint moves. */
export interface FbxCluster {
  node: number;
  /** The joint's transform in the mesh's space at bind time. */
  bind: Matrix4;
  vertices: number[];
  weights: number[];
}

export interface FbxShape {
  /** Unique in its mesh. */
  name: string;
  /** The rig's morph that it stands for, which is what curves address. */
  morph: number;
  restWeight: number;
  vertices: number[];
  /** 3 for each of `vertices`. */
  offsets: number[];
}

/** Colours are sRGB. A texture replaces its colour; it does not multiply it. */
export interface FbxMaterial {
  name: string;
  color: Rgba;
  emissive: Vec3;
  /** Whether the alpha of the `color` texture is the opacity. */
  usesAlpha: boolean;
  textures: Partial<Record<'color' | 'normal' | 'emissive', FbxTexture>>;
}

export interface FbxTexture {
  /** Shared by the textures that show it. Its name is unique, and has no extension. */
  image: WebImage & { name: string };
  clamps: [u: boolean, v: boolean];
}

export interface FbxTake {
  name: string;
  durationSeconds: number;
  curves: FbxCurves[];
  /** As `noteOf` gives it. */
  note: object;
}

/** Linear keys on one property: X, Y and Z together, or a shape's weight from 0 to 1. */
export interface FbxCurves {
  channel: keyof FbxChannels | 'morph';
  /** A node or a morph of the rig. */
  target: number;
  times: ArrayLike<number>;
  values: ArrayLike<number>;
}
