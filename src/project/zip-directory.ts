import { checkLimit } from '../base/limits';
import { InputError } from '../base/problem';
import { text } from '../base/text';
import { crc32 } from './crc32';

/** An entry of a zip, as its directory describes it. */
export interface ZipEntry {
  name: Uint8Array;
  /** The same in UTF-8, which some archivers add to a name in a code page. */
  unicodeName?: Uint8Array;
  /** The general purpose bits. */
  flags: number;
  method: number;
  crc: number;
  unpackedBytes: number;
  packed: Uint8Array;
}

const END = 0x06054b50;
const ZIP64_LOCATOR = 0x07064b50;
const ENTRY = 0x02014b50;
const LOCAL_HEADER = 0x04034b50;
const ZIP64_FIELD = 1;
const UNICODE_NAME_FIELD = 0x7075;
/** Stands for a value that is in the ZIP64 field. */
const TOO_WIDE = 0xffffffff;
const END_BYTES = 22;
const MOST_COMMENT_BYTES = 0xffff;

function damagedZip(): InputError {
  return new InputError('damaged', text`The file is damaged or cut short, and is not a whole zip.`);
}

/** Reads the directory alone, and checks the limits, so that nothing has been unpacked yet. */
export function readDirectory(bytes: Uint8Array): ZipEntry[] {
  const slice = (at: number, length: number): Uint8Array => {
    if (at < 0 || at + length > bytes.length) throw damagedZip();
    return bytes.subarray(at, at + length);
  };
  const uint = (at: number, length: number): number =>
    slice(at, length).reduceRight((value, byte) => 256 * value + byte, 0);

  /** Where the content of an extra field starts, and its length. */
  const findField = (id: number, from: number, to: number): [number, number] | undefined => {
    for (let at = from; at + 4 <= to; at += 4 + uint(at + 2, 2)) {
      if (uint(at, 2) === id) return [at + 4, uint(at + 2, 2)];
    }
    return undefined;
  };
  /** The field holds a version, the checksum of the name that it was made for, and then its own. */
  const unicodeOf = (name: Uint8Array, from: number, to: number): Uint8Array | undefined => {
    const [at, length] = findField(UNICODE_NAME_FIELD, from, to) ?? [0, 0];
    return length > 5 && uint(at + 1, 4) === crc32(name) ? slice(at + 5, length - 5) : undefined;
  };

  let end = bytes.length - END_BYTES;
  while (uint(end, 4) !== END) {
    if (--end < bytes.length - END_BYTES - MOST_COMMENT_BYTES) throw damagedZip();
  }
  const wideEnd = end >= 20 && uint(end - 20, 4) === ZIP64_LOCATOR ? uint(end - 12, 8) : undefined;
  const length = wideEnd === undefined ? uint(end + 10, 2) : uint(wideEnd + 32, 8);
  let next = wideEnd === undefined ? uint(end + 16, 4) : uint(wideEnd + 48, 8);
  checkLimit('archiveEntries', length);

  let totalBytes = 0;
  return Array.from({ length }, (): ZipEntry => {
    const at = next;
    if (uint(at, 4) !== ENTRY) throw damagedZip();
    const name = slice(at + 46, uint(at + 28, 2));
    const fields = at + 46 + name.length;
    const fieldsEnd = fields + uint(at + 30, 2);
    next = fieldsEnd + uint(at + 32, 2);
    const [wide] = findField(ZIP64_FIELD, fields, fieldsEnd) ?? [];
    let widened = 0;
    const [unpackedBytes, packedBytes, header] = [24, 20, 42].map((offset) => {
      const value = uint(at + offset, 4);
      return value === TOO_WIDE && wide !== undefined ? uint(wide + 8 * widened++, 8) : value;
    });
    checkLimit('fileBytes', unpackedBytes);
    if (uint(header, 4) !== LOCAL_HEADER) throw damagedZip();
    const packed = slice(header + 30 + uint(header + 26, 2) + uint(header + 28, 2), packedBytes);
    // Entries can be made to overlap, so their packed sizes are not bounded by the file's.
    totalBytes += Math.max(unpackedBytes, packedBytes);
    checkLimit('unpackedBytes', totalBytes);
    const [flags, method, crc] = [uint(at + 8, 2), uint(at + 10, 2), uint(at + 16, 4)];
    const unicodeName = unicodeOf(name, fields, fieldsEnd);
    return { name, unicodeName, flags, method, crc, unpackedBytes, packed };
  });
}
