import { decodeText } from '../../base/decode-text';
import { inflateExactly } from '../../base/inflate';
import { checkLimit, LIMITS } from '../../base/limits';
import type { InputError } from '../../base/problem';
import { text } from '../../base/text';
import { isSameList } from '../../base/time';
import { checkVersion, cutShort, damaged, type FbxRecord, type FbxValue, narrow } from './record';

const MAGIC = 'Kaydara FBX Binary';
/** This byte is 1 in a big-endian file. */
const BYTE_ORDER_OFFSET = 22;
const VERSION_OFFSET = 23;
/** From this version on, a record's offsets and counts take 64 bits. */
const WIDE_VERSION = 7500;
/** The longest record header: three sizes and the length of a name. */
const LONGEST_HEADER = 25;

interface NumberType {
  size: number;
  read(view: DataView, at: number, littleEndian: boolean): number;
  /** The typed array that reads a whole run of them, if they are little-endian and aligned. */
  List?: new (
    buffer: ArrayBufferLike,
    byteOffset: number,
    count: number,
  ) => ArrayLike<number>;
}

/** By type code. Scalars have upper-case codes, and arrays of them lower-case ones. */
const NUMBER_TYPES: Record<string, NumberType | undefined> = {
  B: { size: 1, read: (view, at) => view.getUint8(at) },
  C: { size: 1, read: (view, at) => view.getUint8(at) },
  Z: { size: 1, read: (view, at) => view.getInt8(at) },
  Y: { size: 2, read: (view, at, little) => view.getInt16(at, little) },
  I: { size: 4, read: (view, at, little) => view.getInt32(at, little), List: Int32Array },
  F: { size: 4, read: (view, at, little) => view.getFloat32(at, little), List: Float32Array },
  D: { size: 8, read: (view, at, little) => view.getFloat64(at, little), List: Float64Array },
  L: {
    size: 8,
    read: (view, at, little) =>
      view.getInt32(little ? at + 4 : at, little) * 2 ** 32 +
      view.getUint32(little ? at : at + 4, little),
  },
};

export function isBinaryFbx(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, MAGIC.length)) === MAGIC;
}

/** The top-level records of a binary FBX file, as the children of one nameless record. */
export function parseBinary(bytes: Uint8Array): FbxRecord {
  return new BinaryParser(bytes).parse();
}

class BinaryParser {
  private readonly view: DataView;
  private readonly littleEndian: boolean;
  private at = VERSION_OFFSET;
  private wide = false;
  private unpackedBytes = 0;
  private recordCount = 0;
  private valueCount = 0;
  private lastTimes?: { stored: Uint8Array; numbers: Float32Array | Float64Array };

  constructor(private readonly bytes: Uint8Array) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.littleEndian = bytes[BYTE_ORDER_OFFSET] !== 1;
  }

  parse(): FbxRecord {
    const version = this.uint32();
    checkVersion(version);
    this.wide = version >= WIDE_VERSION;
    checkLimit('elements', this.statedRecords());
    return { name: '', values: [], children: this.records(Number.POSITIVE_INFINITY, 0) };
  }

  /** Counts records by skipping from header to header, which is fast and allocates nothing. */
  private statedRecords(): number {
    const start = this.at;
    let count = 0;
    while (this.at + LONGEST_HEADER <= this.bytes.length && count <= LIMITS.elements) {
      if (this.size() > 0) count++;
      this.size();
      const valueBytes = this.size();
      this.at += 1 + this.bytes[this.at] + valueBytes;
    }
    this.at = start;
    return count;
  }

  /** Reads up to `end`, or to the record of zeros that closes a list. */
  private records(end: number, depth: number): FbxRecord[] {
    checkLimit('nesting', depth);
    const records: FbxRecord[] = [];
    while (this.at < end) {
      const recordEnd = this.size();
      const valueCount = this.size();
      this.size(); // The values' length in bytes, which is redundant.
      const name = this.string(this.bytes[this.take(1)]);
      if (recordEnd === 0) break;
      if (recordEnd > this.bytes.length) throw cutShort();
      checkLimit('elements', ++this.recordCount);
      const values: FbxValue[] = [];
      while (values.length < valueCount && this.at < recordEnd) values.push(this.value());
      if (this.at > recordEnd || recordEnd > end) throw this.damage();
      records.push({ name, values, children: this.records(recordEnd, depth + 1) });
      this.at = recordEnd;
    }
    return records;
  }

  private value(): FbxValue {
    checkLimit('values', ++this.valueCount);
    const code = String.fromCharCode(this.bytes[this.take(1)]);
    if (code === 'S') return this.string(this.uint32());
    if (code === 'R') return this.slice(this.uint32());
    if (code === 'L') return narrow(this.view.getBigInt64(this.take(8), this.littleEndian));
    const type = NUMBER_TYPES[code.toUpperCase()];
    if (!type) throw this.damage();
    return code in NUMBER_TYPES
      ? type.read(this.view, this.take(type.size), this.littleEndian)
      : this.array(type);
  }

  private array(type: NumberType): Float32Array | Float64Array {
    const count = this.uint32();
    const isPacked = this.uint32() !== 0;
    const stored = this.slice(this.uint32());
    // Each curve of a baked take repeats the same key times, which are the only 64-bit integers.
    const last = type === NUMBER_TYPES.L ? this.lastTimes : undefined;
    this.unpackedBytes += count * Float64Array.BYTES_PER_ELEMENT;
    checkLimit('unpackedBytes', this.unpackedBytes);
    if (last?.numbers.length === count && isSameList(last.stored, stored)) return last.numbers;
    const data = isPacked && count > 0 ? inflateExactly(stored, count * type.size) : stored;
    if (!data || data.length < count * type.size) throw this.damage();
    const numbers = this.numbers(data, type, count);
    if (type === NUMBER_TYPES.L) this.lastTimes = { stored, numbers };
    return numbers;
  }

  private numbers(
    data: Uint8Array,
    { size, read, List }: NumberType,
    count: number,
  ): Float32Array | Float64Array {
    const { buffer, byteOffset, length } = data;
    if (List && this.littleEndian && byteOffset % size === 0) {
      const list = new List(buffer, byteOffset, count);
      return list instanceof Float32Array ? list : new Float64Array(list);
    }
    const view = new DataView(buffer, byteOffset, length);
    const numbers = new Float64Array(count);
    for (let i = 0; i < count; i++) numbers[i] = read(view, i * size, this.littleEndian);
    return numbers;
  }

  private string(length: number): string {
    const bytes = this.slice(length);
    if (length < 256 && bytes.every((byte) => byte < 0x80))
      return Reflect.apply(String.fromCharCode, null, bytes);
    // A NUL separates an object's name from its class, and would pass for UTF-16.
    const nul = bytes.indexOf(0);
    if (nul < 0) return decodeText(bytes);
    return `${decodeText(bytes.subarray(0, nul))}\0${decodeText(bytes.subarray(nul + 1))}`;
  }

  private size(): number {
    if (!this.wide) return this.uint32();
    const first = this.uint32();
    const second = this.uint32();
    return this.littleEndian ? first + second * 2 ** 32 : first * 2 ** 32 + second;
  }

  private uint32(): number {
    return this.view.getUint32(this.take(4), this.littleEndian);
  }

  private slice(length: number): Uint8Array {
    const start = this.take(length);
    return this.bytes.subarray(start, start + length);
  }

  /** Moves past `length` bytes and returns where they start. */
  private take(length: number): number {
    if (this.at + length > this.bytes.length) throw cutShort();
    this.at += length;
    return this.at - length;
  }

  private damage(): InputError {
    return damaged(text`The FBX file is damaged near byte ${this.at}.`);
  }
}
