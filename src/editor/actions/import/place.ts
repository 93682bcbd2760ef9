import { findUnpacked } from '../../../base/misread';
import { baseName, folderOf, stem } from '../../../base/paths';
import type { FileContent, FileTable } from '../../../project/file-table';
import type { IncomingFile } from '../../../workers/unpack';

export interface PlacedFile extends IncomingFile {
  /** The path that it was dropped with, for messages. */
  droppedAs: string;
}

/**
 * Gives each incoming file its path in the project, without overwriting any in `table`. A file
 * named like a `missing` one gets that path. If its name is taken it is numbered, unless the drop
 * has textures or buffers: those are found by name, so the whole drop goes in a new folder.
 */
export function placeFiles(
  table: FileTable,
  missing: readonly string[],
  incoming: readonly IncomingFile[],
): PlacedFile[] {
  const matches = matchMissing(missing, incoming);
  const taken = new Map(table);
  const fits = (path: string, { hash }: FileContent): boolean =>
    (taken.get(path)?.hash ?? hash) === hash;
  const folder = incoming.every(({ isAsset }) => isAsset)
    ? ''
    : first(
        (n) => (n === 1 ? '' : `(${n})/`),
        (prefix) => incoming.every(({ path, content }) => fits(prefix + path, content)),
      );

  return incoming.map((file) => {
    const missingPath = matches.get(file.path);
    // Paths are keys of plain objects, which all have a `constructor` and the like already.
    const isUsable = (path: string): boolean =>
      path === missingPath || !(file.isAsset && path in {});
    const path = first(
      (n) => numbered(missingPath ?? folder + file.path, n),
      (candidate) => fits(candidate, file.content) && isUsable(candidate),
    );
    taken.set(path, file.content);
    return { ...file, path, droppedAs: file.path };
  });
}

/** Maps incoming paths to the missing paths that they supply. Mutual best matches go first. */
function matchMissing(
  missing: readonly string[],
  incoming: readonly IncomingFile[],
): Map<string, string> {
  const matches = new Map<string, string>();
  const free = new Set(incoming.map(({ path }) => path));
  const wanted = new Set(missing);
  for (const mustBeMutual of [true, false]) {
    for (const missingPath of wanted) {
      const found = findUnpacked([...free], '', missingPath);
      if (found === undefined) continue;
      if (mustBeMutual && findUnpacked([...wanted], '', found) !== missingPath) continue;
      matches.set(found, missingPath);
      free.delete(found);
      wanted.delete(missingPath);
    }
  }
  return matches;
}

function first(candidate: (n: number) => string, accept: (value: string) => boolean): string {
  let n = 1;
  while (!accept(candidate(n))) n++;
  return candidate(n);
}

function numbered(path: string, n: number): string {
  const name = stem(path);
  return n === 1 ? path : `${folderOf(path)}${name} (${n})${baseName(path).slice(name.length)}`;
}
