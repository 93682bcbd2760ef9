import type { Warning } from '../base/problem';
import type { BoundClip } from '../rig/bound-clip';
import type { Rig } from '../rig/rig';
import type { FileSettings } from '../rig/settings';
import type { ModifierValues } from './modifiers/table';

/** A rig, with the user's corrections to the file that it came from. */
export interface ConfiguredRig {
  rig: Rig;
  settings: FileSettings;
}

/** The settings of a strip that its bound clip depends on. */
export interface BindOptions extends ModifierValues {
  /** False leaves the legs of an MMD motion as keyed. */
  ik: boolean;
  /** Whether the clip must be able to turn as a whole. */
  matchHeading?: boolean;
}

export interface Binding {
  clip: BoundClip;
  report: FitReport;
}

export interface FitReport {
  /** By bone on the same skeleton, through humanoid roles on another, or morphs and gaze alone. */
  route: 'bones' | 'roles' | 'face';
  /** Set if the clip was made for another humanoid's body. `fitBody` changes no other. */
  isForAnotherBody?: boolean;
  /** What the motion moves and the character lacks. */
  unmatchedBones: string[];
  unmatchedMorphs: string[];
  warnings: Warning[];
}
