import {
  type Entry,
  type FileEntry,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
} from '@zip.js/zip.js/lib/zip-core-custom.js';
import { checkLimit } from '../base/limits';
import { normalizePath } from '../base/paths';
import { InputError } from '../base/problem';
import { text } from '../base/text';

const STORED = 0;
const DEFLATED = 8;
const NOT_A_FILE = /[/\\]$|(^|\/)(__MACOSX\/|\.DS_Store$)/;

/** The files of a zip by path. Folders and macOS's resource forks are not files. */
export async function unzip(bytes: Uint8Array): Promise<Map<string, Uint8Array>> {
  const entries = await readDirectory(bytes);
  const names = await decodeNames(entries);
  const files = new Map<string, Uint8Array>();
  for (const [i, entry] of entries.entries()) {
    if (entry.directory || NOT_A_FILE.test(names[i])) continue;
    const path = insidePath(names[i]);
    files.set(path, await unpack(entry, path));
  }
  return files;
}

/** Checks the limits before anything is unpacked. */
async function readDirectory(bytes: Uint8Array): Promise<Entry[]> {
  const reader = new ZipReader(new Uint8ArrayReader(bytes), {
    useWebWorkers: false,
    checkCrc32: true,
    checkOverlappingEntry: true,
    // The checksum decides what is damaged, and `insidePath` which names are safe.
    strictness: 'tolerant',
  });
  const entries: Entry[] = [];
  let totalBytes = 0;
  try {
    for await (const entry of reader.getEntriesGenerator()) {
      checkLimit('archiveEntries', entries.push(entry));
      checkLimit('fileBytes', entry.uncompressedSize);
      totalBytes += entry.uncompressedSize;
      checkLimit('unpackedBytes', totalBytes);
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      'damaged',
      text`The file is damaged or cut short, and is not a whole zip.`,
    );
  }
  if (entries.some(({ encrypted }) => encrypted)) {
    const what = text`The zip needs a password. Unpack it first, and drop the folder.`;
    throw new InputError('zip-password', what);
  }
  return entries;
}

/** Names with no stated encoding come from Japanese or Chinese Windows, or from macOS. */
async function decodeNames(entries: Entry[]): Promise<string[]> {
  const isUnstated = ({ bitFlag, extraFieldUnicodePath, rawFilename }: Entry): boolean =>
    !bitFlag?.languageEncodingFlag &&
    !extraFieldUnicodePath?.valid &&
    rawFilename.some((byte) => byte >= 0x80);
  const unstated = entries.filter(isUnstated).flatMap(({ rawFilename }) => [...rawFilename, 0x0a]);
  if (unstated.length === 0) return entries.map(({ filename }) => filename);
  const { chardet } = await import('jschardet');
  const { encoding } = chardet.detect(Uint8Array.from(unstated), {
    includeEncodings: ['utf-8', 'cp932', 'gb18030'],
    noMatchEncoding: 'cp932',
    compatNames: false,
  });
  const decoder = new TextDecoder(encoding === 'cp932' ? 'shift_jis' : (encoding ?? 'utf-8'));
  return entries.map((entry) =>
    isUnstated(entry) ? decoder.decode(entry.rawFilename) : entry.filename,
  );
}

function insidePath(name: string): string {
  const path = normalizePath(name).replace(/^\/+/, '');
  if (/^(\.\.(\/|$)|[a-z]:)/i.test(path)) {
    throw new InputError('zip-escape', text`The entry "${name}" points outside the zip.`);
  }
  return path;
}

async function unpack(entry: FileEntry, path: string): Promise<Uint8Array> {
  if (entry.compressionMethod !== STORED && entry.compressionMethod !== DEFLATED) {
    const what = text`The entry "${path}" is packed in a way that Kasane cannot read. Unpack the zip first, and drop the folder.`;
    throw new InputError('zip-method', what);
  }
  return entry.getData(new Uint8ArrayWriter()).catch(() => {
    throw new InputError('damaged', text`The entry "${path}" is damaged.`);
  });
}
