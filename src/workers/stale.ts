import { findReferenced } from '../base/paths';
import type { FileTable } from '../project/file-table';
import type { FileSummary } from '../runtime/summary';

/** Whether a file that was read with the files `before` would read differently with `after`. */
export function isStale(file: FileSummary, before: FileTable, after: FileTable): boolean {
  const changed = (path: string): boolean => before.get(path)?.hash !== after.get(path)?.hash;
  if (changed(file.path) || file.uses.some(changed)) return true;
  const arrived = file.missing.length > 0 ? [...after.keys()].filter(changed) : [];
  return file.missing.some((wanted) => findReferenced(arrived, file.path, wanted) !== undefined);
}
