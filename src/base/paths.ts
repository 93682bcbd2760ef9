/** Paths as projects, archives and models write them, on any platform. */

export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

/** The base name without its extension. */
export function stem(path: string): string {
  return baseName(path).replace(/(?<=.)\.[^.]*$/, '');
}

/** Everything before the base name, with its last slash. */
export function folderOf(path: string): string {
  return path.slice(0, path.length - baseName(path).length);
}

/** The base name, with as many of its folders as tell it apart from the others of `paths`. */
export function shortPath(path: string, paths: readonly string[]): string {
  const name = baseName(path);
  const parts = path.split(/[/\\]/).reverse();
  const shared = paths
    .filter((other) => other !== path && other.endsWith(name))
    .map((other) => sharedStart(parts, other.split(/[/\\]/).reverse()));
  return parts
    .slice(0, Math.max(0, ...shared) + 1)
    .reverse()
    .join('/');
}

/** How many folders two files are both inside. */
export function sharedFolders(a: string, b: string): number {
  return sharedStart(a.split('/').slice(0, -1), b.split('/').slice(0, -1));
}

/** Forward slashes, with `.` and `..` worked out as far as they go. */
export function normalizePath(path: string): string {
  const parts: string[] = [];
  for (const part of path.split(/[/\\]/)) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return (/^[/\\]/.test(path) ? '/' : '') + parts.join('/');
}

/**
 * Finds, among `paths`, the file that the one at `from` refers to as `reference`. Models are
 * often moved or repacked, so letter case, percent escapes and folders may all differ.
 * The path as written wins; then the nearest to `from`; then the longest matching tail.
 * `misread` is one more spelling to try.
 */
export function findReferenced(
  paths: readonly string[],
  from: string,
  reference: string,
  misread = reference,
): string | undefined {
  const spellings = [reference, unescaped(reference), misread];
  const exact = spellings.map((spelling) => normalizePath(folderOf(from) + spelling));
  const folded = exact.map(foldPath);
  const home = foldPath(folderOf(from)).split('/');
  const tails = spellings.map((spelling) => foldPath(spelling).split('/').reverse());

  let best: string | undefined;
  let bestScore = 0;
  for (const path of paths) {
    const parts = foldPath(path).split('/');
    const tail = Math.max(...tails.map((wanted) => sharedStart(wanted, parts.toReversed())));
    if (tail === 0) continue;
    if (exact.includes(normalizePath(path))) return path;
    const score = folded.includes(foldPath(path))
      ? Infinity
      : 1000 * sharedStart(home, parts) + tail;
    if (score > bestScore) [best, bestScore] = [path, score];
  }
  return best;
}

/** macOS stores が as two characters, and Windows does not mind letter case. */
export function foldPath(path: string): string {
  return normalizePath(path).normalize('NFC').toLowerCase();
}

/** Decodes percent escapes. Text in which they are malformed is returned as it is. */
export function unescaped(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

function sharedStart(a: string[], b: string[]): number {
  const differs = a.findIndex((part, i) => part !== b[i]);
  return differs < 0 ? a.length : differs;
}
