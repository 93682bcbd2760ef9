import type { Warning } from '../base/problem';
import type { Clip } from '../rig/clip';
import type { Rig } from '../rig/rig';
import type { FileSettings } from '../rig/settings';

/** A rig, with the user's corrections to the file that it came from. */
export interface ConfiguredRig {
  rig: Rig;
  settings: FileSettings;
}

/** The settings of a strip that change its keys, and so need a binding of their own. */
export interface BindOptions {
  ik: boolean;
  skipRest: boolean;
  mirror: boolean;
  smooth: number;
  /** Whether a cycle in place is given the travel that its feet imply. */
  travel?: boolean;
}

/** A clip whose tracks address the character's rig, and the story of how it got there. */
export interface Fitted {
  clip: Clip;
  report: FitReport;
}

export interface FitReport {
  /** By bone on the same skeleton, through humanoid roles on another, or morphs and gaze alone. */
  route: 'bones' | 'roles' | 'face';
  /** What the motion moves and the character lacks. */
  unmatchedBones: string[];
  unmatchedMorphs: string[];
  warnings: Warning[];
}
