import { decodeField } from '../../base/name-field';
import { InputError, type Warning, warning } from '../../base/problem';
import { listNames, text } from '../../base/text';
import { normalizeQuat, type Quat, type Vec3 } from '../../rig/math';
import type { Range } from '../../rig/mmd/types';
import type { Rgba } from '../surface';

/** Above any real coordinate, and small enough that sums and squares stay finite as float32. */
const LARGEST_COORDINATE = 1e9;

/**
 * Reads MMD's little-endian files. It never reads past the end or returns NaN, and converts spatial
 * values to right-handed.
 *
 * babylon-mmd's parsers are not used here: they allocate whatever a header's count asks for, pass
 * NaN on, lose the last byte of a truncated name, and read PMD's linked bones from the wrong
 * fields.
 */
export class Cursor {
  private offset = 0;
  private repairs = 0;
  private readonly repaired: string[] = [];
  private readonly view: DataView;

  constructor(private readonly data: Uint8Array) {
    this.view = new DataView(data.buffer, data.byteOffset, data.byteLength);
  }

  get remaining(): number {
    return this.data.length - this.offset;
  }

  /** Moves past `length` bytes, and returns where they start. */
  skip(length: number): number {
    if (length < 0 || length > this.remaining) throw this.cutShort();
    this.offset += length;
    return this.offset - length;
  }

  /** Reads data that was skipped at `start`, then restores the position. */
  revisit<T>(start: number, read: () => T): T {
    const resume = this.offset;
    this.offset = start;
    const value = read();
    this.offset = resume;
    return value;
  }

  bytes(length: number): Uint8Array {
    return this.data.subarray(this.skip(length), this.offset);
  }

  u8(): number {
    return this.data[this.skip(1)];
  }

  u16(): number {
    return this.view.getUint16(this.skip(2), true);
  }

  u32(): number {
    return this.view.getUint32(this.skip(4), true);
  }

  /** A signed integer of 1, 2 or 4 bytes. */
  int(size: number): number {
    const at = this.skip(size);
    if (size === 1) return this.view.getInt8(at);
    return size === 2 ? this.view.getInt16(at, true) : this.view.getInt32(at, true);
  }

  /** An unsigned integer of 1, 2 or 4 bytes. */
  uint(size: number): number {
    return size === 1 ? this.u8() : size === 2 ? this.u16() : this.u32();
  }

  /** NaN, and anything larger than `most`, is read as 0 and reported by `warnings`. */
  float(most = LARGEST_COORDINATE): number {
    const value = this.view.getFloat32(this.skip(4), true);
    if (Math.abs(value) <= most) return value;
    this.repairs++;
    return 0;
  }

  /** A Shift_JIS field of a fixed length. */
  name(length: number): string {
    return decodeField(this.bytes(length)).name;
  }

  /** Three numbers that have no handedness, such as a colour or a size. */
  triple(most?: number): Vec3 {
    return [this.float(most), this.float(most), this.float(most)];
  }

  rgba(): Rgba {
    return [this.float(), this.float(), this.float(), this.float()];
  }

  /** A position, direction or offset. */
  vector(most?: number): Vec3 {
    return [this.float(most), this.float(most), 0 - this.float(most)];
  }

  /** Angles about X, Y and Z. */
  angles(most?: number): Vec3 {
    return [0 - this.float(most), 0 - this.float(most), this.float(most)];
  }

  quaternion(): Quat {
    const rotation: Quat = [...this.angles(), this.float()];
    normalizeQuat(rotation, 0);
    return rotation;
  }

  linearRange(): Range {
    const [low, high] = [this.vector(Number.MAX_VALUE), this.vector(Number.MAX_VALUE)];
    return { min: [low[0], low[1], high[2]], max: [high[0], high[1], low[2]] };
  }

  angularRange(): Range {
    const [low, high] = [this.angles(Number.MAX_VALUE), this.angles(Number.MAX_VALUE)];
    return { min: [high[0], high[1], low[2]], max: [low[0], low[1], high[2]] };
  }

  /** Reads a count of `size` bytes, and checks that so many records of `recordBytes` can follow. */
  count(recordBytes: number, size = 4): number {
    const count = this.uint(size);
    if (count * recordBytes > this.remaining) throw this.cutShort();
    return count;
  }

  /** Reads `count` records, noting by name those whose numbers needed repair. */
  named<T extends { name: string }>(count: number, read: (index: number) => T): T[] {
    return Array.from({ length: count }, (_, index) => {
      const before = this.repairs;
      const record = read(index);
      if (this.repairs > before) this.repaired.push(record.name);
      this.repairs = before;
      return record;
    });
  }

  /** What was repaired so far. */
  warnings(): Warning[] {
    const names = listNames([...new Set(this.repaired)]);
    return [
      ...(this.repaired.length > 0 ? [text`Invalid numbers were read as 0 in: ${names}.`] : []),
      ...(this.repairs > 0 ? [text`Invalid numbers were read as 0 (${this.repairs} in all).`] : []),
    ].map((what) => warning('bad-number', what));
  }

  private cutShort(): InputError {
    return new InputError(
      'truncated',
      text`The file is cut short or damaged: it ends before the data expected at byte ${this.offset}.`,
    );
  }
}
