import type { ExportFormat } from '../../bake/formats';

/** State that is saved in the browser, apart from any project, and is not undoable. */
export interface Preferences {
  timeUnit: 'frames' | 'seconds';
  snap: boolean;
  exportFormat: ExportFormat;
  loopPlayback: boolean;
  showSkeleton: boolean;
  followCharacter: boolean;
}

export const DEFAULT_PREFERENCES: Preferences = {
  timeUnit: 'frames',
  snap: true,
  exportFormat: 'glb',
  loopPlayback: true,
  showSkeleton: false,
  followCharacter: true,
};
