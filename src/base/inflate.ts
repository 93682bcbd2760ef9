import { Unzlib } from 'fflate';

/** Deflate cannot pack data more tightly than this. */
export const BEST_DEFLATE_RATIO = 1032;
/** Packed bytes taken at a time, so that data that outgrows its stated length is caught early. */
const STEP_BYTES = 16_384;
const CHECKSUM_BYTES = 4;

/** Node's own zlib is several times as quick, and needs no warming up. A browser has none. */
const zlib = globalThis.process?.getBuiltinModule?.('node:zlib');

/** Unpacks zlib data whose length a header states. Undefined if it is damaged or of another length. */
export function inflateExactly(packed: Uint8Array, length: number): Uint8Array | undefined {
  if (length > packed.length * BEST_DEFLATE_RATIO) return undefined;
  if (!zlib) return inflateInSteps(packed, length);
  try {
    // The checksum is left off: fflate ignores it, and both must open the same files.
    const data = zlib.inflateSync(packed.subarray(0, -CHECKSUM_BYTES), {
      finishFlush: zlib.constants.Z_SYNC_FLUSH,
      maxOutputLength: length + 1,
      chunkSize: length + zlib.constants.Z_MIN_CHUNK,
    });
    return data.length === length ? data : undefined;
  } catch {
    return undefined;
  }
}

/** The same in JavaScript. */
export function inflateInSteps(packed: Uint8Array, length: number): Uint8Array | undefined {
  const data = new Uint8Array(length);
  let filled = 0;
  const stream = new Unzlib((chunk) => {
    data.set(chunk, filled);
    filled += chunk.length;
  });
  try {
    for (let at = 0; at < packed.length; at += STEP_BYTES) {
      stream.push(packed.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= packed.length);
    }
  } catch {
    return undefined;
  }
  return filled === length ? data : undefined;
}
