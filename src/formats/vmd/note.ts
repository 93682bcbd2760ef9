import type { ExportNote } from '../export-note';
import { SIGNATURE_BYTES } from './layout';

/** Readers stop at the signature's NUL, which leaves four bytes for a tag and the arm spacing. */
const TAG_AT = SIGNATURE_BYTES - 4;
const ANGLE_AT = SIGNATURE_BYTES - 2;
/** "Ks" */
const TAG = 0x734b;
const STEPS_A_DEGREE = 500;

const viewOf = (file: Uint8Array): DataView =>
  new DataView(file.buffer, file.byteOffset, SIGNATURE_BYTES);

export function writeVmdNote(file: Uint8Array, { armSpacing }: ExportNote): void {
  if (!armSpacing) return;
  viewOf(file).setUint16(TAG_AT, TAG, true);
  viewOf(file).setInt16(ANGLE_AT, Math.round(armSpacing * STEPS_A_DEGREE), true);
}

export function readVmdNote(file: Uint8Array): ExportNote {
  if (viewOf(file).getUint16(TAG_AT, true) !== TAG) return {};
  return { armSpacing: viewOf(file).getInt16(ANGLE_AT, true) / STEPS_A_DEGREE };
}
