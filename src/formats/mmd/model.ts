import type { Vec3 } from '../../rig/math';
import type { BoneMorph, Joint, MmdBone, RigidBody } from '../../rig/mmd/types';
import type { FaceGroup, Morph } from '../../rig/rig';
import type { MaterialMorph, MeshMorph, MmdMaterial, Rgba } from '../surface';

/** What PMX and PMD have in common: right-handed, with indices that are not yet checked. */
export interface MmdModel {
  name: string;
  comment: string;
  vertices: Vertices;
  /** Counter-clockwise. */
  indices: Uint32Array;
  materials: MaterialRecord[];
  bones: BoneRecord[];
  morphs: MorphRecord[];
  bodies: BodyRecord[];
  joints: Joint[];
}

export interface Vertices {
  count: number;
  positions: Float32Array;
  normals: Float32Array;
  uvs: Float32Array;
  /** 4 per vertex. The weights need not sum to 1. */
  bones: Int32Array;
  weights: Float32Array;
  edgeScales: Float32Array;
  /** C, R0 and R1 by vertex. */
  sdef: Map<number, number[]>;
}

export interface MaterialRecord
  extends Pick<
    MmdMaterial,
    'ambient' | 'specular' | 'shininess' | 'edge' | 'castsShadow' | 'receivesShadow'
  > {
  name: string;
  color: Rgba;
  doubleSided: boolean;
  /** Textures are paths as the file has them. */
  map?: string;
  sphere?: { path: string; mode: 'multiply' | 'add' };
  /** A path, or the number of a shared ramp. */
  toon?: string | number;
  /** How many of the next indices it draws. */
  indexCount: number;
}

export interface BoneRecord extends MmdBone {
  name: string;
  parent: number;
  /** In model space. */
  position: Vec3;
}

/** A rigid body whose shape and mode are still the file's numeric codes. */
export interface BodyRecord extends Omit<RigidBody, 'shape' | 'mode'> {
  shape: number;
  size: Vec3;
  mode: number;
}

export interface MorphRecord extends Pick<Morph, 'name' | 'group' | 'members' | 'flip'> {
  mesh?: Omit<MeshMorph, 'morph'>;
  bones?: Omit<BoneMorph, 'morph'>[];
  /** A `material` of -1 means all. */
  materials?: (Omit<MaterialMorph, 'morph'> & { material: number })[];
}

/** The part of the face that each of MMD's morph panels holds. */
export const PANELS: Partial<Record<number, FaceGroup>> = { 1: 'brows', 2: 'eyes', 3: 'mouth' };

export function createVertices(count: number): Vertices {
  return {
    count,
    positions: new Float32Array(3 * count),
    normals: new Float32Array(3 * count),
    uvs: new Float32Array(2 * count),
    bones: new Int32Array(4 * count),
    weights: new Float32Array(4 * count),
    edgeScales: new Float32Array(count),
    sdef: new Map(),
  };
}

export function isIndex(index: number, count: number): boolean {
  return index >= 0 && index < count;
}
