import { type UnzipFileInfo, unzipSync } from 'fflate';
import { decodeText } from '../core/decode-text';
import { checkLimit } from '../core/limits';
import { normalizePath } from '../core/paths';
import { blame, InputError } from '../core/problem';
import { text } from '../core/text';

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] < 6;
}

/** The files of a zip by path. Folders and macOS's resource forks are not files. Errors name `name`. */
export function readZip(bytes: Uint8Array, name: string): Map<string, Uint8Array> {
  try {
    const entries = listEntries(bytes);
    const paths = decodeNames(entries.map((entry) => entry.name));
    const unpacked = unzipSync(bytes);
    const files = new Map<string, Uint8Array>();
    for (const [i, path] of paths.entries()) {
      if (/[/\\]$|(^|\/)(__MACOSX\/|\.DS_Store$)/.test(path)) continue;
      files.set(insidePath(path), unpacked[entries[i].name]);
    }
    return files;
  } catch (error) {
    throw blame(error, name);
  }
}

/** Reads the directory alone, so that the limits are checked before anything is unpacked. */
function listEntries(bytes: Uint8Array): UnzipFileInfo[] {
  const entries: UnzipFileInfo[] = [];
  let total = 0;
  unzipSync(bytes, {
    filter(entry) {
      total += entry.originalSize;
      checkLimit('archiveEntries', entries.push(entry));
      checkLimit('fileBytes', entry.originalSize);
      checkLimit('unpackedBytes', total);
      return false;
    },
  });
  return entries;
}

/**
 * fflate gives a name that is not flagged as UTF-8 one character per byte. Such names are
 * Shift_JIS from Japanese Windows, or UTF-8 from macOS. Decoding them together tells which.
 */
function decodeNames(names: string[]): string[] {
  const isRaw = (name: string): boolean => !/[\u0100-\uffff]/.test(name);
  const raw = names.filter(isRaw).join('\n');
  const decoded = decodeText(Uint8Array.from(raw, (char) => char.charCodeAt(0))).split('\n');
  return names.map((name) => (isRaw(name) ? (decoded.shift() ?? name) : name));
}

function insidePath(entry: string): string {
  const path = normalizePath(entry).replace(/^\/+/, '');
  if (/^(\.\.|[a-z]:)(\/|$)/i.test(path)) {
    throw new InputError('zip-escape', text`The entry "${entry}" points outside the zip.`);
  }
  return path;
}
