import type { FileTable } from '../../project/file-table';
import type { Project } from '../../project/schema';
import type { JobProgress } from '../../workers/client';
import type { IncomingFile } from '../../workers/unpack';

/** An `untouched` project is the sample or a new one, and is not worth storing yet. */
export type SaveState = 'untouched' | 'saving' | 'saved' | 'failed';

/** Which project is open, and what is being done with it. */
export interface SessionState {
  /** The project's key in the browser's storage. */
  id: string;
  /** The stored revision that it was opened at, or last saved as. */
  revision: number;
  /** True during a switch, while this store and the document refer to different projects. */
  switching: boolean;
  /** The sample as it was opened, if that is where this project began. */
  sample: Project | null;
  /** The stem of that sample's file. */
  sampleStem: string | null;
  /**
   * Every file that the project has had since it was opened. A path never changes its content,
   * so whatever undo brings back finds its files here.
   */
  files: FileTable;
  /** Files that need a later drop: a texture without its model, or a glTF without its buffer. */
  waiting: readonly IncomingFile[];
  save: SaveState;
  /**
   * A save is overdue. The browser delays IndexedDB callbacks while input and frames keep the page
   * busy, so repeated work such as a held key should pause.
   */
  isWriteLate: boolean;
  /** The text of the project that was last downloaded, which is safe even if it is not stored. */
  downloaded: string;
  job: JobProgress | null;
  dialog: 'export' | 'join' | 'palette' | 'recent' | 'shortcuts' | null;
}

export const INITIAL_SESSION: SessionState = {
  id: '',
  revision: 0,
  switching: false,
  sample: null,
  sampleStem: null,
  files: new Map(),
  waiting: [],
  save: 'untouched',
  isWriteLate: false,
  downloaded: '',
  job: null,
  dialog: null,
};
