import { asciiHead, decodeText } from '../../base/decode-text';
import { parseJson } from '../../base/parse-json';
import { InputError } from '../../base/problem';
import { text } from '../../base/text';
import {
  BIN_CHUNK,
  CHUNK_HEADER_BYTES,
  HEADER_BYTES,
  JSON_CHUNK,
  MAGIC,
  readChunks,
} from './chunks';
import { type Gltf, type GltfJson, parseGltfJson } from './schema';

export interface Container {
  isBinary: boolean;
  json: GltfJson;
  /** A GLB's binary chunk. */
  bin?: Uint8Array;
}

/** Splits a GLB into its chunks, or parses a .gltf. */
export function readContainer(bytes: Uint8Array): Container {
  const chunks = readChunks(bytes);
  if (chunks)
    return { isBinary: true, json: parseGltfJson(readChunk(chunks.json)), bin: chunks.bin };
  if (!/^\s*(\{|$)/.test(asciiHead(bytes))) {
    throw new InputError('wrong-format', text`This is not a glTF, GLB or VRM file.`);
  }
  return { isBinary: false, json: parseGltfJson(readJson(bytes)) };
}

/** Drops the line and column from errors, as they are no help inside a binary file. */
function readChunk(bytes: Uint8Array): unknown {
  try {
    return readJson(bytes);
  } catch (error) {
    if (!(error instanceof InputError) || error.code === 'limit') throw error;
    throw new InputError('damaged', text`The GLB is damaged: its JSON chunk cannot be read.`);
  }
}

function readJson(bytes: Uint8Array): unknown {
  return parseJson(decodeText(bytes));
}

/** Lays the views out in one buffer, and wraps it and the JSON as a GLB. */
export function writeGlb({ json, views }: Gltf): Uint8Array {
  let binBytes = 0;
  const bufferViews = views.map(({ byteLength }, i) => {
    const { byteStride, target } = json.bufferViews[i];
    const byteOffset = binBytes;
    binBytes += padded(byteLength);
    return { buffer: 0, byteOffset, byteLength, byteStride: byteStride || undefined, target };
  });
  const buffers = binBytes > 0 ? [{ byteLength: binBytes }] : [];
  const entries = Object.entries({ ...json, buffers, bufferViews }).filter(
    ([, value]) => !Array.isArray(value) || value.length > 0,
  );
  const jsonBytes = new TextEncoder().encode(JSON.stringify(Object.fromEntries(entries)));

  const jsonStart = HEADER_BYTES + CHUNK_HEADER_BYTES;
  const jsonEnd = jsonStart + padded(jsonBytes.length);
  const binStart = jsonEnd + CHUNK_HEADER_BYTES;
  const glb = new Uint8Array(binBytes > 0 ? binStart + binBytes : jsonEnd);
  const view = new DataView(glb.buffer);
  const writeWords = (offset: number, words: number[]): void => {
    for (const [i, word] of words.entries()) view.setUint32(offset + 4 * i, word, true);
  };
  writeWords(0, [MAGIC, 2, glb.length, jsonEnd - jsonStart, JSON_CHUNK]);
  glb.fill(0x20, jsonStart, jsonEnd).set(jsonBytes, jsonStart);
  if (binBytes > 0) {
    writeWords(jsonEnd, [binBytes, BIN_CHUNK]);
    for (const [i, bytes] of views.entries()) glb.set(bytes, binStart + bufferViews[i].byteOffset);
  }
  return glb;
}

function padded(byteLength: number): number {
  return 4 * Math.ceil(byteLength / 4);
}

/** Appends a buffer view, and returns its index. */
export function addView(gltf: Gltf, bytes: Uint8Array): number {
  gltf.json.bufferViews.push({ buffer: 0, byteLength: bytes.length });
  return gltf.views.push(bytes) - 1;
}
