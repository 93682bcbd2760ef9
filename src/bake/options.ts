import type { Warning } from '../core/problem';
import type { ExportFormat } from './formats';

export interface BakeOptions {
  format: ExportFormat;
  /** The file's name without its extension, and the clip's name. */
  name: string;
  /** An index into the project's characters; by default the first. */
  character?: number;
  /** By default the project's. */
  fps?: number;
  /** Leaves the meshes out, and keeps the skeleton. */
  animationOnly?: boolean;
  /** How far a point 3 cm from any joint may stray, in world space. Absent, every frame is a key. */
  toleranceMm?: number;
}

export interface BakedFile {
  name: string;
  bytes: Uint8Array;
}

export interface BakeResult {
  files: BakedFile[];
  warnings: Warning[];
}
