import { zlibSync } from 'fflate';

/** Writes trees of FBX records in each of the format's encodings. */

type NumberArray = Float64Array | Float32Array | Int32Array | BigInt64Array;
export type FbxNodeValue = string | number | bigint | Uint8Array | NumberArray;

export interface FbxNode {
  name: string;
  values: FbxNodeValue[];
  children: FbxNode[];
}

export const ENCODINGS = ['binary32', 'binary64', 'ascii'] as const;
export const BIG_ENDIAN_ENCODINGS = ['bigEndian32', 'bigEndian64'] as const;
export type Encoding = (typeof ENCODINGS | typeof BIG_ENDIAN_ENCODINGS)[number];

export function record(
  name: string,
  values: FbxNodeValue[] = [],
  children: FbxNode[] = [],
): FbxNode {
  return { name, values, children };
}

export function encodeFbx(
  records: FbxNode[],
  encoding: Encoding,
  header: FbxNode[] = [],
): Uint8Array {
  const version = encoding.endsWith('32') ? 7400 : 7700;
  const all = [
    record('FBXHeaderExtension', [], [record('FBXVersion', [version]), ...header]),
    ...records,
  ];
  if (encoding === 'ascii') {
    const lines = all.flatMap((node) => asciiLines(node, ''));
    return new TextEncoder().encode(['; FBX 7.7.0 project file', ...lines, ''].join('\n'));
  }
  const big = encoding.startsWith('big');
  const magic = Buffer.from('Kaydara FBX Binary  \0\x1a');
  const head = Buffer.concat([
    magic,
    Buffer.of(Number(big)),
    bytesOf(Uint32Array.of(version), big),
  ]);
  const body = binaryList(all, head.length, encoding.endsWith('64'), big);
  return new Uint8Array(Buffer.concat([head, body, Buffer.alloc(160)]));
}

function binaryList(nodes: FbxNode[], start: number, wide: boolean, big: boolean): Buffer {
  const size = (n: number): Uint8Array =>
    bytesOf(wide ? BigInt64Array.of(BigInt(n)) : Uint32Array.of(n), big);
  const headLength = wide ? 25 : 13;
  let at = start;
  const parts = nodes.flatMap(({ name, values, children }) => {
    const data = Buffer.concat(values.map((value) => binaryValue(value, big)));
    at += headLength + name.length + data.length;
    const nested = children.length > 0 ? binaryList(children, at, wide, big) : Buffer.alloc(0);
    at += nested.length;
    const head = [size(at), size(values.length), size(data.length), Buffer.of(name.length)];
    return [...head, Buffer.from(name), data, nested];
  });
  return Buffer.concat([...parts, Buffer.alloc(headLength)]);
}

function binaryValue(value: FbxNodeValue, big: boolean): Buffer {
  const uint32 = (n: number): Uint8Array => bytesOf(Uint32Array.of(n), big);
  const coded = (code: string, ...parts: Uint8Array[]): Buffer =>
    Buffer.concat([Buffer.from(code), ...parts]);
  if (typeof value === 'bigint') return coded('L', bytesOf(BigInt64Array.of(value), big));
  if (typeof value === 'number') {
    const isInteger = value === (value | 0);
    return isInteger ? coded('I', uint32(value)) : coded('D', bytesOf(Float64Array.of(value), big));
  }
  if (typeof value === 'string') {
    const bytes = Buffer.from(value.replace(/^(\w+)::(.*)/, '$2\0\x01$1'));
    return coded('S', uint32(bytes.length), bytes);
  }
  if (value instanceof Uint8Array) return coded('R', uint32(value.length), value);
  const isPacked = value.length > 8;
  const data = isPacked ? zlibSync(bytesOf(value, big)) : bytesOf(value, big);
  const code = { Float64Array: 'd', Float32Array: 'f', Int32Array: 'i', BigInt64Array: 'l' };
  const head = [value.length, Number(isPacked), data.length].map(uint32);
  return coded(code[value[Symbol.toStringTag]], ...head, data);
}

function asciiLines({ name, values, children }: FbxNode, indent: string): string[] {
  const [first] = values;
  if (first instanceof Uint8Array) {
    return [`${indent}${name}: ,`, `${indent}\t"${Buffer.from(first).toString('base64')}"`];
  }
  if (typeof first === 'object') {
    const numbers = name === 'KeyAttrDataFloat' ? new Int32Array(first.buffer) : first;
    const wrapped = numbers.join(',').replace(/(.{80}[^,]*,)/g, '$1\n');
    return [`${indent}${name}: *${first.length} {`, `${indent}\ta: ${wrapped}`, `${indent}}`];
  }
  const words = values.map((v) => (typeof v === 'string' ? `"${v.replaceAll('"', '&quot;')}"` : v));
  const line = `${indent}${name}: ${words.join(', ')}`;
  if (children.length === 0 && values.length > 0) return [line];
  return [`${line} {`, ...children.flatMap((c) => asciiLines(c, `${indent}\t`)), `${indent}}`];
}

function bytesOf(numbers: NumberArray | Uint32Array, big: boolean): Uint8Array {
  const bytes = Buffer.from(new Uint8Array(numbers.buffer));
  if (!big) return bytes;
  return numbers.BYTES_PER_ELEMENT === 8 ? bytes.swap64() : bytes.swap32();
}
