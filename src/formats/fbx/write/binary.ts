import { zlibSync } from 'fflate';
import { concat } from '../../concat';

/** A plain number is a 32-bit integer, and a `bigint` a 64-bit one. */
export type Value = string | number | bigint | boolean | Double | Uint8Array | NumberArray;

type NumberArray = Float64Array | Float32Array | Int32Array | BigInt64Array;

interface Double {
  double: number;
}

/** A record to write. Readers insist on each value's type, so unlike `FbxRecord` it keeps that. */
export interface TypedRecord {
  name: string;
  values: Value[];
  children: TypedRecord[];
}

export function field(name: string, ...values: Value[]): TypedRecord {
  return { name, values, children: [] };
}

export function block(name: string, children: TypedRecord[], ...values: Value[]): TypedRecord {
  return { name, values, children };
}

export const VERSION = 7400;

/**
 * Autodesk's SDK refuses a file whose id, time and footer do not agree, by a rule that it does not
 * publish. These three do agree, and being fixed they also make an export repeatable.
 */
const FILE_ID = fromHex('28b32aebb624ccc2bfc8b02aa92bfcf1');
const CREATION_TIME = '1970-01-01 10:00:00:000';
const FOOTER_ID = fromHex('fabcab09d0c8d466b176fb831cf7267e');

export const FILE_STAMP = [field('FileId', FILE_ID), field('CreationTime', CREATION_TIME)];

const OPENING = 'Kaydara FBX Binary  \0\x1a\0';
const CLOSING = fromHex('f85a8c6adef5d97eece90ce3758f290b');
/** Three 32-bit sizes and the length of a name. All zeros, it closes a list. */
const HEADER_BYTES = 13;
/** Shorter arrays are not worth deflating. */
const LEAST_PACKED_BYTES = 128;
const ARRAY_CODES = { Float64Array: 'd', Float32Array: 'f', Int32Array: 'i', BigInt64Array: 'l' };

const utf8 = new TextEncoder();

/** Writes top-level records as a binary FBX file. */
export function encodeRecords(records: TypedRecord[]): Uint8Array {
  const parts: Uint8Array[] = [];
  const encoded = new Map<Value, Uint8Array[]>();
  let length = 0;
  const put = (...more: Uint8Array[]): void => {
    parts.push(...more);
    for (const part of more) length += part.length;
  };
  const putRecord = ({ name, values, children }: TypedRecord): void => {
    const sizes = Uint32Array.of(0, values.length, 0);
    put(bytesOf(sizes), Uint8Array.of(name.length), utf8.encode(name));
    const start = length;
    for (const value of values) {
      const bytes = encoded.get(value) ?? encodeValue(value);
      if (ArrayBuffer.isView(value)) encoded.set(value, bytes);
      put(...bytes);
    }
    sizes[2] = length - start;
    for (const child of children) putRecord(child);
    // The SDK skips a layer that has no list, even an empty one.
    if (children.length > 0 || values.length === 0 || name === 'AnimationLayer')
      put(new Uint8Array(HEADER_BYTES));
    sizes[0] = length;
  };
  put(utf8.encode(OPENING), uint32s(VERSION));
  for (const record of records) putRecord(record);
  put(new Uint8Array(HEADER_BYTES), FOOTER_ID, new Uint8Array(4));
  put(new Uint8Array(16 - (length % 16)), uint32s(VERSION), new Uint8Array(120), CLOSING);
  return concat(Uint8Array, parts);
}

/** A value's type code, followed by its bytes. */
function encodeValue(value: Value): Uint8Array[] {
  const coded = (code: string, ...parts: Uint8Array[]): Uint8Array[] => [
    Uint8Array.of(code.charCodeAt(0)),
    ...parts,
  ];
  if (typeof value === 'boolean') return coded('C', Uint8Array.of(Number(value)));
  if (typeof value === 'number') return coded('I', bytesOf(Int32Array.of(value)));
  if (typeof value === 'bigint') return coded('L', bytesOf(BigInt64Array.of(value)));
  if (typeof value === 'string') {
    const bytes = utf8.encode(value);
    return coded('S', uint32s(bytes.length), bytes);
  }
  if ('double' in value) return coded('D', bytesOf(Float64Array.of(value.double)));
  if (value instanceof Uint8Array) return coded('R', uint32s(value.length), value);
  const isPacked = value.byteLength >= LEAST_PACKED_BYTES;
  const data = isPacked ? zlibSync(bytesOf(value), { level: 3 }) : bytesOf(value);
  const head = uint32s(value.length, Number(isPacked), data.length);
  return coded(ARRAY_CODES[value[Symbol.toStringTag]], head, data);
}

function uint32s(...numbers: number[]): Uint8Array {
  return bytesOf(Uint32Array.from(numbers));
}

function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

function fromHex(hex: string): Uint8Array {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}
