import { inflateExactly } from '../base/inflate';
import { normalizePath } from '../base/paths';
import { blame, InputError } from '../base/problem';
import { text } from '../base/text';
import { crc32 } from './crc32';
import { readDirectory, type ZipEntry } from './zip-directory';
import { decodeNames } from './zip-names';

const ENCRYPTED = 0x1;
const STORED = 0;
const DEFLATED = 8;
const NOT_A_FILE = /[/\\]$|(^|\/)(__MACOSX\/|\.DS_Store$)/;

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] < 6;
}

/** The files of a zip by path. Folders and macOS's resource forks are not files. Errors name `name`. */
export function readZip(bytes: Uint8Array, name: string): Map<string, Uint8Array> {
  try {
    const entries = readDirectory(bytes);
    if (entries.some(({ flags }) => flags & ENCRYPTED)) {
      const what = text`The zip needs a password. Unpack it first, and drop the folder.`;
      throw new InputError('zip-password', what);
    }
    const files = decodeNames(entries).flatMap((path, i) =>
      NOT_A_FILE.test(path) ? [] : [{ path: insidePath(path), entry: entries[i] }],
    );
    return new Map(files.map(({ path, entry }) => [path, unpack(entry, path)]));
  } catch (error) {
    throw blame(error, name);
  }
}

function insidePath(entry: string): string {
  const path = normalizePath(entry).replace(/^\/+/, '');
  if (/^(\.\.(\/|$)|[a-z]:)/i.test(path)) {
    throw new InputError('zip-escape', text`The entry "${entry}" points outside the zip.`);
  }
  return path;
}

function unpack({ method, packed, unpackedBytes, crc }: ZipEntry, path: string): Uint8Array {
  if (method !== STORED && method !== DEFLATED) {
    const what = text`The entry "${path}" is packed in a way that Kasane cannot read. Unpack the zip first, and drop the folder.`;
    throw new InputError('zip-method', what);
  }
  // A copy, or posting the entry from a worker would post the whole zip around it.
  const bytes =
    method === STORED ? new Uint8Array(packed) : inflateExactly(packed, unpackedBytes, 'raw');
  if (bytes && crc32(bytes) === crc) return bytes;
  throw new InputError('damaged', text`The entry "${path}" is damaged.`);
}
