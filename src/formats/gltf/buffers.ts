import { checkLimit } from '../../base/limits';
import { InputError } from '../../base/problem';
import { text } from '../../base/text';
import type { ReadContext } from '../asset';
import { cutShort } from './chunks';
import type { Container } from './container';
import { at } from './schema';

/** Any file would load as a buffer and be copied into an export, so the extension is checked. */
const BUFFER_NAME = /\.(bin|glbin|glbuf)$/i;

interface ByteRange {
  buffer: number;
  byteOffset?: number;
  byteLength: number;
}

/** The bytes of every buffer view, with meshopt compression decoded. */
export async function loadViews(container: Container, context: ReadContext): Promise<Uint8Array[]> {
  const { bufferViews } = container.json;
  const buffers = new Map<number, Uint8Array>();
  const slice = async ({ buffer, byteOffset = 0, byteLength }: ByteRange): Promise<Uint8Array> => {
    const bytes = buffers.get(buffer) ?? (await loadBuffer(container, buffer, context));
    buffers.set(buffer, bytes);
    if (byteOffset + byteLength <= bytes.length)
      return bytes.subarray(byteOffset, byteOffset + byteLength);
    const { uri } = container.json.buffers[buffer];
    if (uri === undefined || isDataUri(uri)) throw cutShort();
    throw new InputError('truncated', text`Its data file "${uri}" is shorter than it should be.`);
  };

  const views: Uint8Array[] = [];
  let totalBytes = 0;
  for (const view of bufferViews) {
    const packed =
      view.extensions?.KHR_meshopt_compression ?? view.extensions?.EXT_meshopt_compression;
    const source = await slice(packed ?? view);
    totalBytes += packed ? packed.count * packed.byteStride : source.length;
    checkLimit('unpackedBytes', totalBytes);
    if (!packed) {
      views.push(source);
      continue;
    }
    const { MeshoptDecoder } = await import('meshoptimizer/decoder');
    await MeshoptDecoder.ready;
    const { count, byteStride, mode, filter } = packed;
    const decoded = new Uint8Array(count * byteStride);
    try {
      MeshoptDecoder.decodeGltfBuffer(decoded, count, byteStride, source, mode, filter);
    } catch {
      throw new InputError('damaged', text`Its meshopt-compressed data is damaged.`);
    }
    views.push(decoded);
  }
  return views;
}

async function loadBuffer(
  { json, bin }: Container,
  buffer: number,
  context: ReadContext,
): Promise<Uint8Array> {
  const { uri } = at(json.buffers, buffer, 'buffers');
  if (uri !== undefined && !isDataUri(uri) && !BUFFER_NAME.test(uri)) {
    const what = text`It takes its data from "${uri}", which is not a .bin file. If that is its data, rename the file and the reference.`;
    throw new InputError('not-a-buffer', what);
  }
  const bytes = uri === undefined ? bin : await loadUri(uri, context);
  if (bytes) return bytes;
  if (uri === undefined) throw cutShort();
  if (isDataUri(uri)) throw new InputError('damaged', text`Its embedded data is damaged.`);
  throw new InputError('missing-file', text`It needs the file "${uri}", which was not found.`);
}

export function isDataUri(uri: string): boolean {
  return /^data:/i.test(uri);
}

/** The bytes of a data URI or a neighbouring file. Undefined if undecodable or missing. */
export async function loadUri(uri: string, context: ReadContext): Promise<Uint8Array | undefined> {
  if (!isDataUri(uri)) return context.resolve(uri);
  try {
    return fromBase64(uri.slice(uri.indexOf(',') + 1));
  } catch {
    return undefined;
  }
}

const BASE64_LETTERS = 4 * 2 ** 14;

/** Decodes a piece at a time, as the text may be hundreds of megabytes. It may be escaped or wrapped. */
function fromBase64(text: string): Uint8Array {
  const letters = /[%\s]/.test(text) ? decodeURIComponent(text).replace(/\s+/g, '') : text;
  const bytes = new Uint8Array(3 * Math.ceil(letters.length / 4));
  let length = 0;
  for (let at = 0; at < letters.length; at += BASE64_LETTERS) {
    const binary = atob(letters.slice(at, at + BASE64_LETTERS));
    for (let i = 0; i < binary.length; i++) bytes[length++] = binary.charCodeAt(i);
  }
  return bytes.subarray(0, length);
}
