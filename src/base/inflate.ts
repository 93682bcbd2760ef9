import { Unzlib, unzlibSync } from 'fflate';

/** Deflate cannot pack data more tightly than this. */
export const BEST_DEFLATE_RATIO = 1032;
/** Packed bytes taken at a time, so that data that outgrows its stated length is caught early. */
const STEP_BYTES = 16_384;

/** Unpacks zlib data whose length a header states. Undefined if it is damaged or of another length. */
export function inflateExactly(packed: Uint8Array, length: number): Uint8Array | undefined {
  if (length > packed.length * BEST_DEFLATE_RATIO) return undefined;
  try {
    // A stream takes 160 kB to set up, and an FBX has thousands of arrays of one step.
    const data =
      packed.length <= STEP_BYTES
        ? unzlibSync(packed, { out: new Uint8Array(length + 1) })
        : inflateInSteps(packed, length);
    return data.length === length ? data : undefined;
  } catch {
    return undefined;
  }
}

/** Throws if the data is longer than `most`. */
function inflateInSteps(packed: Uint8Array, most: number): Uint8Array {
  const data = new Uint8Array(most);
  let filled = 0;
  const stream = new Unzlib((chunk) => {
    data.set(chunk, filled);
    filled += chunk.length;
  });
  for (let at = 0; at < packed.length; at += STEP_BYTES)
    stream.push(packed.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= packed.length);
  return data.subarray(0, filled);
}
