import type { Matrix4 } from 'three';
import type { Warning } from '../base/problem';
import type { Text } from '../base/text';
import type { Asset, Credits } from '../formats/asset';
import type { Channel } from '../rig/clip';
import type { ClipMetadata } from '../rig/clip-metadata';
import type { Pose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import type { FileSettings } from '../rig/settings';
import type { LoadedProp } from '../runtime/props';
import type { PresetName } from './presets';

/**
 * What an export format implements. An export has three steps, and only the second depends on the
 * format: ranges of the timeline become segments, a `Writer` turns them into files, and the files
 * are read back and compared with the segments.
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
   * The frames to write and to check, both ends included. An end between frames gets its own time,
   * except in a `fixedRate` format, where the last pose holds to the next whole frame.
   */
  times: Float64Array;
  /**
   * For each channel, 1 for the nodes or morphs that some source keys. Writers omit the others
   * unless they leave rest, as append bones and hair do. `samplePoses` handles that.
   */
  keyed: Record<Channel, Uint8Array>;
  /** Whether `poseAt` has simulated hair and cloth. */
  physics: boolean;
  /** The pose that the preview shows. Times may come in any order, but ascending is fastest. */
  poseAt(out: Pose, time: number): void;
  /** The same before append bones, constraints, gaze and physics, for players that add their own. */
  blendAt(out: Pose, time: number): void;
  /** Present if root motion is to go on a root node. The poses still have it in the hips. */
  rootMotion?: NodeMotion;
  /** Its events, speed and turn rate. They are worked out when they are asked for. */
  metadata(): ClipMetadata;
}

/** What a root node is to take over from the body. */
export interface NodeMotion {
  /** The fewest nodes that carry the whole body. */
  carriers: number[];
  /** The move, in world space, that takes the root from rest to where it is at a time. */
  moveAt(time: number): Matrix4;
}

/** The character. It has the same rig as the segments. */
export interface ExportModel extends Pick<Asset, 'format' | 'rig' | 'surface'> {
  /** The user's corrections to it, such as its face table and its arm spacing. */
  settings?: FileSettings;
  /** What it holds. Only a format whose row says `props` writes them. */
  props?: LoadedProp[];
}

/** Options that only some formats have. The other formats ignore them. */
export interface FormatOptions {
  /** GLB, glTF and FBX: leaves the meshes out, and keeps the skeleton. */
  animationOnly?: boolean;
  /** FBX: one file for the character, and one for each clip. */
  clipFiles?: boolean;
  /** The engine that the files are for. Its row in `PRESETS` names their format. */
  preset?: PresetName;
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
  /** The world-space error allowed 3 cm from any joint, at any frame. 0 allows only rounding. */
  toleranceMetres: number;
  options: FormatOptions;
  /** Call it often during long work, with a value that never decreases. */
  onProgress(done01: number): void;
}

export interface BakedFile {
  /** With its extension, and no folder. */
  name: string;
  /** The parts of a long motion are encoded each time this is read, so take one at a time. */
  readonly bytes: Uint8Array;
}

/** A number to show beside the result, such as the count of bone keys. */
export interface ExportCount {
  label: Text;
  value: number;
}

export interface WriteResult {
  /** One file, or the consecutive parts of one segment, unless there are `clipFiles`. */
  files: BakedFile[];
  /** The one of `files` that holds each segment, if each has its own. */
  clipFiles?: BakedFile[];
  /** Must report whatever moves in a segment but is missing from the files. */
  warnings: Warning[];
  counts: ExportCount[];
  /** One for each segment. */
  coverage: Coverage[];
}

/** What a format claims to store of a segment. Reading back compares all of it with the preview. */
export interface Coverage {
  /** Nodes and morphs of the character. */
  bones: number[];
  morphs: number[];
  /** Nodes that go with the segment's `rootMotion`: the root bone, and helpers that hang from it. */
  rooted?: { root: number; nodes: number[] };
  /** Why some of `bones` will exceed the tolerance. */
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
