import type { Channel } from '../core/clip';
import type { Pose } from '../core/pose';
import type { Warning } from '../core/problem';
import type { Rig } from '../core/rig';
import type { FileSettings } from '../core/settings';
import type { Text } from '../core/text';
import type { Asset, Credits } from '../formats/asset';
import type { Journey } from './travel';

/**
 * What an export format implements. An export goes in three steps, and only the second knows the
 * format: ranges of the timeline become takes, a `Writer` turns them into files, and those files
 * are read back and compared with the takes. A format is one `Writer`, and one row of `formats.ts`.
 */
export type Writer = (request: WriteRequest) => Promise<Written>;

/**
 * A character over one range of the timeline, with the loop, root, physics and face options
 * already applied. Its time starts at 0, and past its end it holds its last pose.
 */
export interface Take {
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
  journey?: Journey;
}

/** The character. Its rig is the takes'. */
export interface ExportModel extends Pick<Asset, 'format' | 'rig' | 'surface'> {
  /** The user's face table, for formats that know morphs by standard names. */
  faces?: FileSettings['faces'];
}

/** Options that only some formats have. Each ignores the others'. */
export interface FormatOptions {
  /** GLB and glTF: leaves the meshes out, and keeps the skeleton. */
  animationOnly?: boolean;
  /** GLB: EXT_meshopt_compression. */
  compress?: boolean;
  /** VMD and VPD: legs as foot IK keys (the default), or as rotations with IK switched off. */
  legs?: 'ik' | 'rotations';
  /** VMD: numbered files, if one would hold more keys than MMD loads. */
  parts?: boolean;
}

export interface WriteRequest {
  /** The file's name without its extension. */
  name: string;
  model: ExportModel;
  /** Exactly one, unless the format's row says `severalClips`. */
  takes: Take[];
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
export interface Count {
  label: Text;
  value: number;
}

export interface Written {
  files: BakedFile[];
  /** Above all, whatever moves in a take and is not in the files. Nothing is dropped silently. */
  warnings: Warning[];
  counts: Count[];
  /**
   * Says how to play take number `take` from `assets`, which are `files` as `readAsset` reads them.
   * It must rely on what was read, and not on what the writer meant to write.
   */
  replay(assets: Asset[], take: number): Replay | Promise<Replay>;
}

/** A written take as a player shows it. It is compared with `Take.poseAt` at each of `Take.times`. */
export interface Replay {
  /** The file's own skeleton, or the character's if the file is played on that. */
  rig: Rig;
  /** Fills a pose of `rig`, which is at rest before the first call. Times ascend. */
  poseAt(out: Pose, time: number): void;
  /**
   * The bones that the format represents, as a node of the character and a node of `rig`. They are
   * compared in world space: where the joint is, and how it has turned and stretched since rest.
   * So the two skeletons may differ in units and in the axes of their bones.
   */
  bones: [own: number, replayed: number][];
  /** Likewise the morphs, whose weights are compared after `resolveMorphs`. */
  morphs: [own: number, replayed: number][];
  /** The character's pose that the rest pose of `rig` stands for, if not its own rest: a T-pose. */
  restPose?: Pose;
  /** The error that the format may add to the tolerance. More earns a warning. By default 0.1 mm. */
  allowedMetres?: number;
}
