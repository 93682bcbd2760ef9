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
    const flags = entryFlags(bytes);
    if (flags.some((flag) => flag & ENCRYPTED)) {
      const what = text`The zip needs a password. Unpack it first, and drop the folder.`;
      throw new InputError('zip-password', what);
    }
    const paths = decodeNames(
      entries.map((entry) => entry.name),
      flags,
    );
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

const ENCRYPTED = 0x1;
const UTF8_NAME = 0x800;

/** Each entry's general purpose flags, which fflate keeps to itself. Empty if they are out of reach. */
function entryFlags(bytes: Uint8Array): number[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const u16 = (at: number): number => view.getUint16(at, true);
  const u32 = (at: number): number => view.getUint32(at, true);
  let end = bytes.length - 22;
  while (end > 0 && u32(end) !== 0x06054b50) end--;
  const flags: number[] = [];
  let at = u32(end + 16);
  while (at + 46 <= end && u32(at) === 0x02014b50) {
    flags.push(u16(at + 8));
    at += 46 + u16(at + 28) + u16(at + 30) + u16(at + 32);
  }
  return flags;
}

/**
 * fflate gives a name that is not flagged as UTF-8 one character per byte. Such names are
 * Shift_JIS from Japanese Windows, or UTF-8 from macOS. Decoding them together tells which.
 */
function decodeNames(names: string[], flags: number[]): string[] {
  const isRaw = (name: string, i: number): boolean =>
    !(flags[i] & UTF8_NAME) && !/[\u0100-\uffff]/.test(name);
  const raw = names.filter(isRaw).join('\n');
  const decoded = decodeText(Uint8Array.from(raw, (char) => char.charCodeAt(0))).split('\n');
  return names.map((name, i) => (isRaw(name, i) ? (decoded.shift() ?? name) : name));
}

function insidePath(entry: string): string {
  const path = normalizePath(entry).replace(/^\/+/, '');
  if (/^(\.\.|[a-z]:)(\/|$)/i.test(path)) {
    throw new InputError('zip-escape', text`The entry "${entry}" points outside the zip.`);
  }
  return path;
}
