import { strToU8, type Zippable, zipSync } from 'fflate';
import { baseName, folderOf, normalizePath } from '../base/paths';
import { InputError } from '../base/problem';
import { text } from '../base/text';

export const PROJECT_ENTRY = 'project.kasane.json';

/** A `.kasane` file from the project's text, so that one that no longer opens can be rescued. */
export function packArchive(json: string, files: ReadonlyMap<string, Uint8Array>): Uint8Array {
  const entries: Zippable = { [PROJECT_ENTRY]: strToU8(json) };
  for (const [path, bytes] of files) entries[entryName(path)] = bytes;
  return zipSync(entries, { level: 4 });
}

/**
 * A path outside the project's folder is stored here, with its folders percent-escaped. So is one
 * that would be mistaken for the project, or for an escaped path.
 */
const OUTSIDE = '_outside/';

function entryName(path: string): string {
  const plain = normalizePath(path);
  const leaves = /^(\/|\.\.\/|[a-z]:)/i.test(plain);
  if (!leaves && plain !== PROJECT_ENTRY && !plain.startsWith(OUTSIDE)) return path;
  return `${OUTSIDE}${encodeURIComponent(folderOf(path))}/${baseName(path)}`;
}

/** The path that an entry's name stands for. */
export function pathOf(entry: string): string {
  if (!entry.startsWith(OUTSIDE)) return entry;
  try {
    return decodeURIComponent(folderOf(entry).slice(OUTSIDE.length, -1)) + baseName(entry);
  } catch {
    throw new InputError('damaged', text`The entry "${entry}" is damaged.`);
  }
}
