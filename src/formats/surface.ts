import type { Vec3 } from '../rig/math';

/** What a character looks like. The stage draws it, and the glTF writer exports it. */
export type Surface = GltfSurface | MeshSurface;

/**
 * A glTF or VRM model, kept whole so that none of its materials or extensions is lost.
 * The GLB is self-contained, with meshopt and Draco decoded. Its node i is the rig's node i.
 */
export interface GltfSurface {
  kind: 'gltf';
  glb: Uint8Array;
}

/** A model of any other format. */
export interface MeshSurface {
  kind: 'mesh';
  meshes: Mesh[];
  materials: Material[];
  images: ImageFile[];
}

/** Triangles, right-handed and counter-clockwise. */
export interface Mesh {
  name: string;
  /** The node whose space it is in, or -1 for the file's space. A skin overrides it. */
  node: number;
  positions: Float32Array;
  normals: Float32Array;
  /** With (0, 0) at the image's top left, as in glTF. */
  uvs?: Float32Array;
  /** Linear red, green and blue, which multiply the material's colour. */
  colors?: Float32Array;
  indices: Uint32Array;
  /** Runs of `indices`, in drawing order. */
  groups: { start: number; count: number; material: number }[];
  skin?: Skin;
  morphs: MeshMorph[];
  /** MMD's outline width for each vertex. */
  edgeScales?: Float32Array;
}

/** A vertex v is drawn at the sum of weight × world(node) × inverseBind × v. */
export interface Skin {
  nodes: number[];
  /** 16 for each of `nodes`, column-major. */
  inverseBinds: Float32Array;
  /** 4 per vertex, indexing `nodes`. */
  joints: Uint16Array;
  /** 4 per vertex, summing to 1. */
  weights: Float32Array;
  /** MMD's spherical skinning between a vertex's first two joints: C, R0 and R1, 9 per vertex. */
  sdef?: { vertices: Uint32Array; points: Float32Array };
}

/** One mesh as its file has it, unchecked. The fields are those of a `Mesh`. */
export interface Triangles extends Pick<Mesh, 'node' | 'positions'> {
  indices: ArrayLike<number>;
  skin?: Record<keyof Omit<Skin, 'sdef'>, ArrayLike<number>>;
}

/** The vertices that one of the rig's morphs moves, and by how much at weight 1. */
export interface MeshMorph {
  morph: number;
  /** `position` has 3 offsets for each of `vertices`, and `uv` has 2. */
  attribute: 'position' | 'uv';
  vertices: Uint32Array;
  offsets: Float32Array;
}

export type Rgba = [r: number, g: number, b: number, a: number];

/** Colours are sRGB. Maps index `MeshSurface.images`. */
export interface Material {
  name: string;
  color: Rgba;
  emissive?: Vec3;
  map?: number;
  normalMap?: number;
  /** Its alpha, or else its brightness, multiplies the opacity. */
  opacityMap?: number;
  /** Whether black is opaque in `opacityMap`. */
  invertsOpacityMap?: boolean;
  /** For the maps that have a UV transform, or a wrap mode other than repeat. */
  tilings?: Partial<Record<MapKind, Tiling>>;
  doubleSided: boolean;
  mmd?: MmdMaterial;
}

export type MapKind = 'map' | 'normalMap' | 'opacityMap';
export type Wrap = 'repeat' | 'clamp' | 'mirror';

/** A map's UV transform and wrap modes. */
export interface Tiling {
  /** From the mesh's UVs to the image's: 3 × 3, column-major. */
  matrix: number[];
  /** Along U and V. */
  wrap: [Wrap, Wrap];
}

export interface MmdMaterial {
  ambient: Vec3;
  specular: Vec3;
  shininess: number;
  /** The model's own toon ramp, or one of MMD's shared ones, from 1 to 10. */
  toon?: { image: number } | { shared: number };
  sphere?: { image: number; mode: 'multiply' | 'add' };
  edge?: { color: Rgba; size: number };
  castsShadow: boolean;
  /** Modellers switch it off where a shadow would look like dirt, as on a face. */
  receivesShadow: boolean;
  morphs: MaterialMorph[];
}

/** What one of the rig's morphs does to a material at weight 1. */
export interface MaterialMorph {
  morph: number;
  operation: 'multiply' | 'add';
  color: Rgba;
  specular: Vec3;
  shininess: number;
  ambient: Vec3;
  edgeColor: Rgba;
  edgeSize: number;
  mapTint: Rgba;
  sphereTint: Rgba;
  toonTint: Rgba;
}

export interface ImageFile {
  /** The path as the model wrote it. */
  name: string;
  /** Still encoded: PNG, JPEG, BMP, TGA or DDS. Absent if the file was not found. */
  bytes?: Uint8Array;
}
