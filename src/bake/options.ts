import type { Warning } from '../base/problem';
import type { Credits } from '../formats/asset';
import type { Recording } from '../physics/recording';
import type { NamedRange, Strip } from '../project/schema';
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
  /** The world-space error allowed 3 cm from any joint. If absent, every frame is a key. */
  toleranceMm?: number;
  /** Whether hair and cloth are simulated. The default depends on the format. */
  physics?: boolean;
  /** Hair and cloth that may have been simulated already. It is used only where it is the same. */
  recording?: Recording;
  /** False leaves out morphs and gaze. */
  face?: boolean;
  /** Frees the motions' files once they are bound. For a library that is not asked for them again. */
  forgetsMotions?: boolean;
  /** Overrides fields of the project's credits, or of its files' credits if it has none. */
  credits?: Partial<Credits>;

  /**
   * A set to export in place of the timeline. Each clip starts at the origin facing +Z, and loops if
   * it is a cycle.
   */
  clips?: SetClip[];
  /** For motions that are not on a timeline: settings of the strip that plays each. */
  strip?: Partial<Strip>;
  /** Each range becomes a clip. Its own settings replace the options below. */
  ranges?: NamedRange[];
  /** Seconds on the timeline; by default all of it. A single-pose format uses `start`. */
  start?: number;
  end?: number;
  /** Makes the last pose lead into the first. */
  loop?: boolean;
  /** By default `hips`. */
  root?: NamedRange['root'];
  turning?: NamedRange['turning'];
  /** By default `hips`. */
  height?: NamedRange['height'];
  /** Starts the character over the origin. */
  recentre?: boolean;
  /** False starts it facing +Z. */
  keepHeading?: boolean;
}

/** A clip of one of the project's files, and its name in the export. */
export interface SetClip {
  file: string;
  clip: string;
  name: string;
}

/** The largest difference between a file that was read back and the preview. */
export interface Deviation {
  /** Millimetres for a bone; weight for a morph. */
  error: number;
  /** The index and the name of the node or morph. */
  target: number;
  name: string;
  /** From the start of the clip, at the export's rate. */
  frame: number;
  clip: string;
}

export interface BakeResult {
  files: BakedFile[];
  warnings: Warning[];
  counts: ExportCount[];
  /** Each is absent if the files have no bones, or no morphs. */
  worstBone?: Deviation;
  worstMorph?: Deviation;
  /** The credits that were passed to the writer. */
  credits?: Credits;
}
