import type { Warning } from '../base/problem';
import type { Credits } from '../formats/asset';
import type { NamedRange } from '../project/schema';
import type { ExportFormat } from './formats';
import type { BakedFile, ExportCount, FormatOptions } from './writer';

export interface BakeOptions extends FormatOptions {
  format: ExportFormat;
  /** The file's name without its extension, and the clip's name unless there are `ranges`. */
  name: string;
  /** An index into the project's characters; by default the first. */
  character?: number;
  /** By default the project's. */
  fps?: number;
  /** How far a point 3 cm from any joint may stray, in world space. Absent, every frame is a key. */
  toleranceMm?: number;
  /** Whether hair and cloth are simulated. By default, as suits the format. */
  physics?: boolean;
  /** False leaves out morphs and gaze. */
  face?: boolean;
  /** Replaces parts of the project's credits, or else of those that its files state. */
  credits?: Partial<Credits>;

  /** A clip for each. They have settings of their own, in place of the five below. */
  ranges?: NamedRange[];
  /** Seconds on the timeline; by default all of it. A format of one pose takes the one at `start`. */
  start?: number;
  end?: number;
  /** Makes the last pose lead into the first. */
  loop?: boolean;
  /** By default `hips`. */
  root?: NamedRange['root'];
  /** Starts the character over the origin. */
  recentre?: boolean;
}

/** The place where a file, when read back, is furthest from the preview. */
export interface Deviation {
  /** Millimetres for a bone; weight for a morph. */
  error: number;
  /** The bone's or the morph's. */
  name: string;
  /** From the start of the clip, at the export's rate. */
  frame: number;
  clip: string;
}

export interface BakeResult {
  files: BakedFile[];
  warnings: Warning[];
  counts: ExportCount[];
  /** Each is absent if the files hold nothing of its kind. */
  worstBone?: Deviation;
  worstMorph?: Deviation;
  /** As they were offered to the format. */
  credits?: Credits;
}
