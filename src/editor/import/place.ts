import { baseName, findReferenced, folderOf, stem } from '../../core/paths';
import type { FileContent, FileTable } from '../../project/file-table';
import type { IncomingFile } from '../../workers/unpack';

export interface PlacedFile extends IncomingFile {
  /** The path that it came with, which is the one to name in messages. */
  droppedAs: string;
}

/**
 * Gives each incoming file its path in the project, never changing the content of one in `table`.
 * A file takes the place of a `missing` one of its name. One whose name is taken is numbered, unless
 * textures or buffers came too: those are found by name, so the drop moves whole to a new folder.
 */
export function placeFiles(
  table: FileTable,
  missing: readonly string[],
  incoming: readonly IncomingFile[],
): PlacedFile[] {
  const homes = new Map<string, string>();
  for (const wanted of missing) {
    const free = incoming.map(({ path }) => path).filter((path) => !homes.has(path));
    const found = findReferenced(free, '', wanted);
    if (found !== undefined) homes.set(found, wanted);
  }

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
    const wished = homes.get(file.path) ?? folder + file.path;
    const path = first(
      (n) => numbered(wished, n),
      (candidate) => fits(candidate, file.content),
    );
    taken.set(path, file.content);
    return { ...file, path, droppedAs: file.path };
  });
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
