import type { Project } from '../schema';

/** Lists a file in a draft's library, unless it is there. `constructor` is a name like any other. */
export function listFile(
  files: Project['files'],
  path: string,
  entry: Project['files'][string] = {},
): void {
  if (!Object.hasOwn(files, path)) files[path] = entry;
}
