import type { ExportNote } from '../export-note';
import { MODEL_NAME_BYTES, SIGNATURE_BYTES } from './layout';

/**
 * Readers stop at the NUL that ends the signature, and at the one that ends the model's name. The
 * last bytes of each field hold a tag and a value of the note: the arm spacing, and `madeFor`.
 */

/** "Ks" */
const TAG = 0x734b;
const TAG_BYTES = 2;
const HEADER_BYTES = SIGNATURE_BYTES + MODEL_NAME_BYTES;
const ANGLE_AT = SIGNATURE_BYTES - Int16Array.BYTES_PER_ELEMENT;
const MADE_FOR_AT = HEADER_BYTES - Float64Array.BYTES_PER_ELEMENT;
const STEPS_A_DEGREE = 500;

/**
 * A model's name may be too long to leave room for `madeFor`. It then tells the model by itself,
 * and an arm spacing of 0 still marks the file as an export.
 */
export function writeVmdNote(file: Uint8Array, { armSpacing = 0, madeFor }: ExportNote): void {
  const view = new DataView(file.buffer, file.byteOffset, HEADER_BYTES);
  const hasRoom = endsBefore(file, MADE_FOR_AT);
  if (armSpacing !== 0 || (madeFor !== undefined && !hasRoom)) {
    view.setUint16(ANGLE_AT - TAG_BYTES, TAG, true);
    view.setInt16(ANGLE_AT, Math.round(armSpacing * STEPS_A_DEGREE), true);
  }
  if (madeFor !== undefined && hasRoom) {
    view.setUint16(MADE_FOR_AT - TAG_BYTES, TAG, true);
    view.setFloat64(MADE_FOR_AT, madeFor, true);
  }
}

/** `header` is the signature and the model's name, which is shorter in the format's first version. */
export function readVmdNote(header: Uint8Array): ExportNote {
  if (header.length < HEADER_BYTES) return {};
  const view = new DataView(header.buffer, header.byteOffset, HEADER_BYTES);
  const isTagged = (at: number): boolean =>
    endsBefore(header, at) && view.getUint16(at - TAG_BYTES, true) === TAG;
  return {
    ...(isTagged(ANGLE_AT) && { armSpacing: view.getInt16(ANGLE_AT, true) / STEPS_A_DEGREE }),
    ...(isTagged(MADE_FOR_AT) && { madeFor: view.getFloat64(MADE_FOR_AT, true) }),
  };
}

/** Whether a field's text ends before the tag of the value at `at`. */
function endsBefore(header: Uint8Array, at: number): boolean {
  return header[at - TAG_BYTES - 1] === 0;
}
