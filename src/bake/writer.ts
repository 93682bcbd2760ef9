import type { Warning } from '../base/problem';
import type { Text } from '../base/text';
import type { Asset, Credits } from '../formats/asset';
import type { Channel } from '../rig/clip';
import type { Pose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import type { FileSettings } from '../rig/settings';
import type { RootTravel } from './travel';

/**
 * What an export format implements. An export goes in three steps, and only the second knows the
 * format: ranges of the timeline become takes, a `Writer` turns them into files, and those files
 * are read back and compared with the takes. A format is one `Writer`, and one row of `formats.ts`.
 */
export type Writer = (request: WriteRequest) => Promise<WriteResult>;

/**
 * A character over one range of the timeline, with the loop, root, physics and face options
 * already applied. Its time starts at 0, and past its end it holds its last pose.
 */
export interface ExportSegment {
  /** The clip's name. */
  name: string;
  rig: Rig;
  /** 0 for a single pose. */
  durationSeconds: number;
  fps: number;
  /**
   * The frames to write and to check, both ends included. An end that is off the grid has a time
   * of its own, except in a `fixedRate` format, where the last pose holds to the next whole frame.
   */
  times: Float64Array;
  /**
   * For each channel, 1 for the nodes or morphs that some source keys. The others are to be left
   * out unless they leave rest, as append bones and hair do. `samplePoses` does that.
   */
  keyed: Record<Channel, Uint8Array>;
  /** Whether its last pose leads into its first. */
  loop: boolean;
  /** Whether `poseAt` has simulated hair and cloth. */
  physics: boolean;
  /** What the preview shows. Times may come in any order, and are quickest ascending. */
  poseAt(out: Pose, time: number): void;
  /** The same before append bones, constraints, gaze and physics, for players that add their own. */
  blendAt(out: Pose, time: number): void;
  /** Present if the travel is to go on a root node. The poses still have it in the hips. */
  rootTravel?: RootTravel;
}

/** The character. Its rig is the takes'. */
export interface ExportModel extends Pick<Asset, 'format' | 'rig' | 'surface'> {
  /** The user's corrections to it, such as its face table and its arm spacing. */
  settings?: FileSettings;
}

/** Options that only some formats have. Each ignores the others'. */
export interface FormatOptions {
  /** GLB and glTF: leaves the meshes out, and keeps the skeleton. */
  animationOnly?: boolean;
  /** GLB: EXT_meshopt_compression. */
  compress?: boolean;
  /** VMD and VPD: legs as foot IK keys (the default), or as rotations with IK switched off. */
  legs?: 'ik' | 'rotations';
  /** VMD: false keeps one file, even with more keys than MMD loads. */
  parts?: boolean;
}

export interface WriteRequest {
  /** The file's name without its extension. */
  name: string;
  model: ExportModel;
  /** Exactly one, unless the format's row says `severalClips`. */
  segments: ExportSegment[];
  /** For the file's own credit fields, where it has any. */
  credits?: Credits;
  /**
   * How far a point 3 cm from any joint may stray at any frame, in world space.
   * At 0 nothing may be lost but rounding.
   */
  toleranceMetres: number;
  options: FormatOptions;
  /** To be called often during long work, with a share that never falls. */
  onProgress(done01: number): void;
}

export interface BakedFile {
  /** With its extension, and no folder. */
  name: string;
  bytes: Uint8Array;
}

/** A figure to show beside the result, such as the number of bone keys. */
export interface ExportCount {
  label: Text;
  value: number;
}

export interface WriteResult {
  /** One, or else the parts of one take in order. */
  files: BakedFile[];
  /** Above all, whatever moves in a take and is not in the files. Nothing is dropped silently. */
  warnings: Warning[];
  counts: ExportCount[];
  /** For each take. */
  coverage: Coverage[];
}

/** What a format says that it carries of a take. Reading back compares all of it with the preview. */
export interface Coverage {
  /** Nodes and morphs of the character. */
  bones: number[];
  morphs: number[];
  /** Why some of `bones` will be further off than the tolerance. */
  approximations?: Approximation[];
  /** What the format may add to the tolerance on the other bones. By default 0.1 mm. */
  allowedMetres?: number;
}

/** Bones that a format cannot place exactly, and the warning that says why. */
export interface Approximation {
  bones: number[];
  code: string;
  describe(names: Text, millimetres: string): Text;
}
