import { transfer } from 'comlink';

/** A smaller buffer is as quickly copied as transferred. */
const LARGE_BYTES = 2 ** 16;

/**
 * Sends the page a copy of plain data that the worker keeps. The copy is made here and its large
 * buffers are transferred, because the page would otherwise copy them all in one blocking task.
 */
export function transferCopy<T>(value: T): T {
  const copy = structuredClone(value);
  const buffers = new Set<ArrayBufferLike>();
  const seen = new Set<object>();
  const visit = (part: unknown): void => {
    if (!part || typeof part !== 'object' || seen.has(part)) return;
    seen.add(part);
    if (!ArrayBuffer.isView(part)) Object.values(part).forEach(visit);
    else if (part.buffer.byteLength >= LARGE_BYTES) buffers.add(part.buffer);
  };
  visit(copy);
  return buffers.size > 0 ? transfer(copy, [...buffers]) : copy;
}
