import type { FileSettings } from '../../rig/settings';
import { useDocument } from '../state/editor';

const AUTOMATIC: FileSettings = {};

/** The user's corrections to a file. */
export function useFileSettings(path: string): FileSettings {
  return useDocument(({ project }) =>
    Object.hasOwn(project.files, path) ? project.files[path] : AUTOMATIC,
  );
}
