import { encodeShiftJis } from '../../base/shift-jis';
import { KEY_BYTES, MODEL_NAME_BYTES, SIGNATURE_BYTES } from './layout';

/** A writer with the header written, and room for every section's count plus `keyBytes`. */
export function startFile(modelName: string, keyBytes: number): ByteWriter {
  const countBytes = 4 * Object.keys(KEY_BYTES).length;
  const writer = new ByteWriter(SIGNATURE_BYTES + MODEL_NAME_BYTES + countBytes + keyBytes);
  writer.bytes(nameField('Vocaloid Motion Data 0002', SIGNATURE_BYTES));
  writer.bytes(nameField(modelName, MODEL_NAME_BYTES));
  return writer;
}

/** A name in Shift_JIS, truncated or padded to `size`. */
export function nameField(name: string, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  bytes.set(encodeShiftJis(name).subarray(0, size));
  return bytes;
}

/** Fills a file from its start, little-endian. */
export class ByteWriter {
  readonly file: Uint8Array;
  private readonly view: DataView;
  private at = 0;

  constructor(size: number) {
    this.file = new Uint8Array(size);
    this.view = new DataView(this.file.buffer);
  }

  bytes(values: ArrayLike<number>): void {
    this.file.set(values, this.at);
    this.at += values.length;
  }

  u32(value: number): void {
    this.view.setUint32(this.at, value, true);
    this.at += 4;
  }

  float(value: number): void {
    this.view.setFloat32(this.at, value, true);
    this.at += 4;
  }

  floats(...values: number[]): void {
    for (const value of values) this.float(value);
  }
}
