import { unreadable } from '../base/problem';

/** The content of one file. Equal hashes mean equal bytes. */
export interface FileContent {
  hash: string;
  blob: Blob;
}

/** The files behind a project in the browser, by their path in the project. */
export type FileTable = ReadonlyMap<string, FileContent>;

export async function toContent(bytes: Uint8Array): Promise<FileContent> {
  const source = bytes as Uint8Array<ArrayBuffer>;
  // Browsers hide SubtleCrypto from pages that are served over plain HTTP.
  const words = crypto.subtle
    ? new Uint32Array(await crypto.subtle.digest('SHA-256', source))
    : checksum(bytes);
  const hash = Array.from(words, (word) => word.toString(16).padStart(8, '0')).join('');
  return { hash, blob: new Blob([source]) };
}

export async function bytesOf(blob: Blob): Promise<Uint8Array> {
  const buffer = await blob.arrayBuffer().catch((error) => Promise.reject(unreadable(error)));
  return new Uint8Array(buffer);
}

/** The length and two independent multiplicative hashes. */
function checksum(bytes: Uint8Array): Uint32Array {
  let a = 0x811c9dc5;
  let b = 0x9e3779b9;
  for (const byte of bytes) {
    a = Math.imul(a ^ byte, 0x01000193);
    b = Math.imul(b ^ (b >>> 15) ^ byte, 0x85ebca6b);
  }
  return Uint32Array.of(bytes.length, a, b);
}
