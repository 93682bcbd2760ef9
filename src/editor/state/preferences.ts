/** State that is saved in the browser, apart from any project, and is not undoable. */
export interface Preferences {
  timeUnit: 'frames' | 'seconds';
  snap: boolean;
  loopPlayback: boolean;
  showSkeleton: boolean;
  followCharacter: boolean;
}

export const DEFAULT_PREFERENCES: Preferences = {
  timeUnit: 'frames',
  snap: true,
  loopPlayback: true,
  showSkeleton: false,
  followCharacter: true,
};
