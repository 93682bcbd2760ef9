import type { Language } from '../locale/language';

/** State that is saved in the browser, apart from any project, and is not undoable. */
export interface Preferences {
  language: Language | 'browser';
  timeUnit: 'frames' | 'seconds';
  snap: boolean;

  loopPlayback: boolean;
  showSkeleton: boolean;
  /** Whether the viewport simulates hair and cloth. Exports do not go by it, and each project starts with it on. */
  previewPhysics: boolean;
  showPhysics: boolean;
  showShape: boolean;
  followCharacter: boolean;
  /** Whether the viewport shows what the project's camera strips see, if it has any. */
  lookThroughCameras: boolean;
  /** Whether the viewport shows the video's frame, once the project has one. */
  showFrame: boolean;
  /** Where the ghosts of a blend window's two clips stand. */
  compare: 'off' | 'beside' | 'over';
  onionSkins: boolean;
  showTrail: boolean;
}

export const DEFAULT_PREFERENCES: Preferences = {
  language: 'browser',
  timeUnit: 'frames',
  snap: true,

  loopPlayback: true,
  showSkeleton: false,
  previewPhysics: true,
  showPhysics: false,
  showShape: false,
  followCharacter: true,
  lookThroughCameras: true,
  showFrame: true,
  compare: 'off',
  onionSkins: false,
  showTrail: false,
};
