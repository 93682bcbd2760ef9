import { CR, DOT, E, LF, LOWER_CASE, MINUS, PLUS, SPACE, TAB, ZERO } from './bytes';

/** A double holds this many digits exactly. */
const MOST_DIGITS = 15;
const POWERS_OF_TEN = Float64Array.from({ length: 64 }, (_, n) => Number(`1e${n}`));
const ascii = new TextDecoder();

function isDigit(byte: number): boolean {
  return (byte - ZERO) >>> 0 < 10;
}

/** Whether any of four bytes is below a space. */
function hasControl(word: number): boolean {
  return ((word - 0x20202020) & ~word & 0x80808080) !== 0;
}

function withDigit(value: number, byte: number): number {
  return value * 10 + (byte - ZERO);
}

/**
 * Reads rows of numbers straight from bytes. The motion is nearly all of a BVH file, and making
 * strings of it would cost several times the time and the memory.
 */
export class Rows {
  /** The 1-based line of the row that was read last. */
  line: number;
  private at = 0;

  constructor(
    private readonly bytes: Uint8Array,
    firstLine: number,
  ) {
    this.line = firstLine;
  }

  /** An upper bound on the rows there are, if each has `width` numbers. */
  capacity(width: number): number {
    const { bytes } = this;
    let lines = 1;
    const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let at = 0; at < bytes.length; at++) {
      while (at + 4 < bytes.length && !hasControl(words.getInt32(at, true))) at += 4;
      if (bytes[at] === LF || (bytes[at] === CR && bytes[at + 1] !== LF)) lines++;
    }
    return Math.min(lines, Math.ceil(bytes.length / width));
  }

  /** Moves to the next line with something on it. False at the end of the file. */
  next(): boolean {
    const { bytes } = this;
    for (; this.at < bytes.length && bytes[this.at] <= SPACE; this.at++) {
      const byte = bytes[this.at];
      if (byte === LF || (byte === CR && bytes[this.at + 1] !== LF)) this.line++;
    }
    return this.at < bytes.length;
  }

  /** Reads the line into `out`. False unless it has exactly that many numbers, all finite. */
  read(out: Float64Array): boolean {
    const { bytes } = this;
    const end = bytes.length;
    let at = this.at;
    let count = 0;
    let finite = true;
    while (at < end) {
      const byte = bytes[at];
      if (byte === SPACE || byte === TAB) {
        at++;
        continue;
      }
      if (byte === LF || byte === CR) break;

      const start = at;
      // Signs come in no order, so a branch on them would be guessed wrong half of the time.
      const sign = 1 - 2 * Number(byte === MINUS);
      at += Number(byte === MINUS) | Number(byte === PLUS);
      const first = at;
      let digits = 0;
      for (; at < end && isDigit(bytes[at]); at++) digits = withDigit(digits, bytes[at]);
      const dot = at < end && bytes[at] === DOT ? at++ : -1;
      for (; at < end && isDigit(bytes[at]); at++) digits = withDigit(digits, bytes[at]);
      const length = at - first - (dot < 0 ? 0 : 1);
      let decimals = dot < 0 ? 0 : at - dot - 1;
      if (at + 2 < end && (bytes[at] | LOWER_CASE) === E && bytes[at + 1] === MINUS) {
        // Capture is full of rounding noise such as -1.02604e-17.
        let exponent = 0;
        let next = at + 2;
        for (; next < end && isDigit(bytes[next]); next++) {
          exponent = Math.min(withDigit(exponent, bytes[next]), POWERS_OF_TEN.length);
        }
        if (next > at + 2) at = next;
        decimals += exponent;
      }
      const isPlain = length > 0 && length <= MOST_DIGITS && decimals < POWERS_OF_TEN.length;
      let value: number;
      if (isPlain && (at === end || bytes[at] <= SPACE)) {
        value = (sign * digits) / POWERS_OF_TEN[decimals];
      } else {
        // A large exponent, a great many digits, or not a number at all.
        at = Math.max(at, start + 1);
        while (at < end && bytes[at] > SPACE) at++;
        value = Number(ascii.decode(bytes.subarray(start, at)));
        finite &&= Number.isFinite(Math.fround(value));
      }
      if (count < out.length) out[count] = value;
      count++;
      if (at < end && bytes[at] === SPACE) at++;
    }
    this.at = at;
    return finite && count === out.length;
  }
}
