import type { Project } from '../schema';

/** Adds a file to a draft's library if absent. `hasOwn` allows a path like `constructor`. */
export function listFile(
  files: Project['files'],
  path: string,
  entry: Project['files'][string] = {},
): void {
  if (!Object.hasOwn(files, path)) files[path] = entry;
}
