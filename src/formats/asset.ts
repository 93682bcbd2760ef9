import type { Warning } from '../base/problem';
import type { CameraMotion } from '../media/camera/keys';
import type { LightMotion } from '../media/light/keys';
import type { Clip } from '../rig/clip';
import type { Rig, RigNode } from '../rig/rig';
import type { Skinning } from '../rig/skinning';
import type { Surface } from './surface';

export type FormatName =
  'gltf' | 'glb' | 'vrm' | 'vrma' | 'bvh' | 'json' | 'pmx' | 'pmd' | 'vmd' | 'vpd' | 'fbx' | 'dae';

/** Everything in one file, as plain data that can be posted from a worker. */
export interface Asset {
  format: FormatName;
  rig: Rig;
  /** Their tracks address `rig`. */
  clips: Clip[];
  /** Candidate bind poses of the rig's nodes, if the file's rest pose differs from them. */
  bindPoses?: RigNode[][];
  /** Which nodes move the mesh. Absent if there is no `surface`, and for MMD models. */
  skinning?: Skinning;
  camera?: CameraMotion;
  light?: LightMotion;
  /** Meshes and materials. Absent if the file has no mesh. */
  surface?: Surface;
  /** What the format fixes or the file states. Anything else is inferred from the skeleton. */
  stated: { unit: boolean; up: boolean; roles: boolean };
  credits?: Credits;
  warnings: Warning[];
}

export interface Credits {
  title?: string;
  authors: string[];
  terms?: string;
}

export interface ReadContext {
  /**
   * Finds a file that this one refers to, such as a buffer or a texture. Pass the path as written:
   * backslashes, letter case, percent escapes and absolute paths are dealt with.
   */
  resolve(path: string): Promise<Uint8Array | undefined>;
}

/** Throws `InputError` for input that it cannot use. Uses no DOM and no network. */
export type AssetReader = (bytes: Uint8Array, context: ReadContext) => Asset | Promise<Asset>;
