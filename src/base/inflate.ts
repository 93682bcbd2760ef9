import { Unzlib } from 'fflate';

/** Deflate cannot pack data more tightly than this. */
export const BEST_DEFLATE_RATIO = 1032;
/** Packed bytes taken at a time, so that data that outgrows its stated length is caught early. */
const STEP_BYTES = 16_384;

/** Unpacks zlib data whose length a header states. Undefined if it is damaged or of another length. */
export function inflateExactly(packed: Uint8Array, length: number): Uint8Array | undefined {
  if (length > packed.length * BEST_DEFLATE_RATIO) return undefined;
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
