import { CR, DOT, E, LF, LOWER_CASE, MINUS, PLUS, SPACE, ZERO } from './bytes';
import { readWord } from './words';

/** A double holds this many digits exactly. */
const MOST_DIGITS = 15;
const MOST_DECIMALS = 63;
const POWERS_OF_TEN = Float64Array.from({ length: MOST_DECIMALS + 1 }, (_, n) => Number(`1e${n}`));
const ascii = new TextDecoder();

/** The end of the file reads as a line feed. */
function byteAt(bytes: Uint8Array, at: number): number {
  return at < bytes.length ? bytes[at] : LF;
}

function isDigit(byte: number): boolean {
  return (byte - ZERO) >>> 0 < 10;
}

function withDigit(value: number, byte: number): number {
  return value * 10 + (byte - ZERO);
}

/** The value of four bytes that were read as one word, or -1 unless all of them are digits. */
function fourDigits(word: number): number {
  const digits = (word - 0x30303030) | 0;
  if ((digits | (digits + 0x76767676)) & 0x80808080) return -1;
  const pairs = (Math.imul(digits, 10) + (digits >>> 8)) & 0x00ff00ff;
  return 100 * (pairs & 0xff) + (pairs >>> 16);
}

/** A position in the motion section. The column counts the numbers of a row, from 1. */
export interface RowPosition {
  line: number;
  column: number;
  word: string;
}

/**
 * Reads rows of numbers straight from bytes. The motion is nearly all of a BVH file, and making
 * strings of it would cost several times the time and the memory.
 */
export class Rows {
  /** The 1-based line of the row that was read last. */
  line: number;
  /** The first token in the last row read that is not a number. It is read as NaN. */
  gap?: RowPosition;
  /** The first number in the file that has a decimal comma. */
  comma?: RowPosition;
  private at = 0;
  private readonly words: DataView;

  /** A row is one line. With `wraps`, it is as many numbers as are asked for, across lines. */
  constructor(
    private readonly bytes: Uint8Array,
    private readonly firstLine: number,
    readonly wraps = false,
  ) {
    this.line = firstLine;
    this.words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get byteLength(): number {
    return this.bytes.length;
  }

  /** A new reader of the same bytes, starting at the first row. */
  restart(wraps = this.wraps): Rows {
    return new Rows(this.bytes, this.firstLine, wraps);
  }

  /** An upper bound on the number of rows, if each has `width` numbers. */
  capacity(width: number): number {
    const { bytes } = this;
    if (this.wraps) return Math.ceil(bytes.length / width);
    let lines = 1;
    for (let at = 0; at < bytes.length; at++) {
      if (bytes[at] === LF || (bytes[at] === CR && bytes[at + 1] !== LF)) lines++;
    }
    return Math.min(lines, Math.ceil(bytes.length / width));
  }

  /** Moves to the next line that is not blank. False at the end of the file. */
  next(): boolean {
    const { bytes } = this;
    for (; this.at < bytes.length && bytes[this.at] <= SPACE; this.at++) {
      const byte = bytes[this.at];
      if (byte === LF || (byte === CR && bytes[this.at + 1] !== LF)) this.line++;
    }
    return this.at < bytes.length;
  }

  /** Reads a row into `out`, as far as it fits, and returns how many numbers it has. */
  read(out: Float64Array): number {
    this.gap = undefined;
    let count = this.readLine(out, 0);
    while (this.wraps && count < out.length && this.next()) count = this.readLine(out, count);
    return count;
  }

  private readLine(out: Float64Array, filled: number): number {
    const { bytes } = this;
    const most = this.wraps ? out.length : -1;
    let count = this.readPlain(out, filled, most);
    while (count !== most && byteAt(bytes, this.at) > SPACE) {
      const start = this.at;
      while (byteAt(bytes, this.at) > SPACE) this.at++;
      count = this.readIrregular(out, count, ascii.decode(bytes.subarray(start, this.at)));
      count = this.readPlain(out, count, most);
    }
    return count;
  }

  /**
   * Reads up to the end of the line, or to a word that is not an ordinary number. It calls nothing
   * that cannot be inlined, which would make the whole loop slower.
   */
  private readPlain(out: Float64Array, filled: number, most: number): number {
    const { bytes, words } = this;
    let at = this.at;
    let count = filled;
    while (count !== most) {
      let byte = byteAt(bytes, at);
      if (byte <= SPACE) {
        if (byte === LF || byte === CR) break;
        at++;
        continue;
      }

      const start = at;
      // No branch here: signs are random, so it would be mispredicted half of the time.
      const sign = 1 - 2 * Number(byte === MINUS);
      at += Number(byte === MINUS) | Number(byte === PLUS);
      const first = at;
      let digits = 0;
      let decimals = 0;
      for (byte = byteAt(bytes, at); isDigit(byte); byte = byteAt(bytes, ++at))
        digits = withDigit(digits, byte);
      let length = at - first;
      if (byte === DOT) {
        const dot = at++;
        const four = at + 4 <= bytes.length ? fourDigits(words.getInt32(at, true)) : -1;
        if (four >= 0) {
          digits = 10_000 * digits + four;
          at += 4;
        }
        for (byte = byteAt(bytes, at); isDigit(byte); byte = byteAt(bytes, ++at))
          digits = withDigit(digits, byte);
        decimals = at - dot - 1;
        length += decimals;
      }
      if (
        (byte | LOWER_CASE) === E &&
        byteAt(bytes, at + 1) === MINUS &&
        isDigit(byteAt(bytes, at + 2))
      ) {
        // Mocap data is full of rounding noise such as -1.02604e-17.
        let exponent = 0;
        for (at += 2, byte = bytes[at]; isDigit(byte); byte = byteAt(bytes, ++at)) {
          exponent = Math.min(withDigit(exponent, byte), POWERS_OF_TEN.length);
        }
        decimals += exponent;
      }
      if (byte > SPACE || length === 0 || length > MOST_DIGITS || decimals > MOST_DECIMALS) {
        at = start;
        break;
      }
      if (count < out.length) out[count] = (sign * digits) / POWERS_OF_TEN[decimals];
      count++;
      if (byte === SPACE) at++;
    }
    this.at = at;
    return count;
  }

  /** Reads a word with a large exponent, a great many digits or a comma, or one that is no number. */
  private readIrregular(out: Float64Array, filled: number, word: string): number {
    const whole = Number(word);
    if (Number.isFinite(Math.fround(whole))) {
      if (filled < out.length) out[filled] = whole;
      return filled + 1;
    }
    const { numbers, hasDecimalComma } = readWord(word);
    const place = (index: number): RowPosition => ({
      line: this.line,
      column: filled + index + 1,
      word: word.slice(0, 40),
    });
    if (hasDecimalComma) this.comma ??= place(0);
    for (const [i, value] of numbers.entries()) {
      if (Number.isNaN(value)) this.gap ??= place(i);
      if (filled + i < out.length) out[filled + i] = value;
    }
    return filled + numbers.length;
  }
}
