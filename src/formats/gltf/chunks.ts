import { InputError } from '../../base/problem';
import { text } from '../../base/text';

export const MAGIC = 0x46546c67;
export const JSON_CHUNK = 0x4e4f534a;
export const BIN_CHUNK = 0x004e4942;
export const HEADER_BYTES = 12;
export const CHUNK_HEADER_BYTES = 8;
const LAST_LIKELY_VERSION = 9;

/** Splits a GLB into its chunks, without parsing or copying them. Undefined if it is not a GLB. */
export function readChunks(bytes: Uint8Array): { json: Uint8Array; bin?: Uint8Array } | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (bytes.length < 4 || view.getUint32(0, true) !== MAGIC) return undefined;
  if (bytes.length < HEADER_BYTES + CHUNK_HEADER_BYTES) throw cutShort();
  const version = view.getUint32(4, true);
  if (version === 0 || version > LAST_LIKELY_VERSION) {
    throw new InputError('damaged', text`The GLB is damaged: its header cannot be read.`);
  }
  if (version !== 2) throw wrongVersion(version);

  const chunks = new Map<number, Uint8Array>();
  let offset = HEADER_BYTES;
  while (offset + CHUNK_HEADER_BYTES <= bytes.length && !chunks.has(BIN_CHUNK)) {
    const start = offset + CHUNK_HEADER_BYTES;
    const type = view.getUint32(offset + 4, true);
    offset = start + view.getUint32(offset, true);
    if (type !== JSON_CHUNK && type !== BIN_CHUNK) continue;
    if (offset > bytes.length) throw cutShort();
    chunks.set(type, bytes.subarray(start, offset));
  }
  const json = chunks.get(JSON_CHUNK);
  if (!json) throw new InputError('damaged', text`The GLB has no JSON chunk.`);
  return { json, bin: chunks.get(BIN_CHUNK) };
}

export function cutShort(): InputError {
  return new InputError('truncated', text`The file is cut short: it ends before its data does.`);
}

export function wrongVersion(version: string | number): InputError {
  return new InputError(
    'unsupported-version',
    text`It is glTF version ${version}, and only version 2 can be read. Export it again as glTF 2.0.`,
  );
}
