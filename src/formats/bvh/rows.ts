const TAB = 9;
const LF = 10;
const CR = 13;
const SPACE = 32;
const PLUS = 43;
const MINUS = 45;
const DOT = 46;
const ZERO = 48;

const POWERS_OF_TEN = Float64Array.from({ length: 16 }, (_, n) => 10 ** n);
const ascii = new TextDecoder();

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
    const lineEnd = bytes.includes(LF) ? LF : CR;
    let lines = 1;
    for (let at = bytes.indexOf(lineEnd); at >= 0; at = bytes.indexOf(lineEnd, at + 1)) lines++;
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
      let byte = bytes[at];
      if (byte === SPACE || byte === TAB) {
        at++;
        continue;
      }
      if (byte === LF || byte === CR) break;

      const start = at;
      const sign = byte === MINUS ? -1 : 1;
      if (byte === MINUS || byte === PLUS) at++;
      const first = at;
      let digits = 0;
      let dot = -1;
      for (; at < end; at++) {
        byte = bytes[at];
        if (byte >= ZERO && byte < ZERO + 10) digits = digits * 10 + (byte - ZERO);
        else if (byte === DOT && dot < 0) dot = at;
        else break;
      }
      const length = at - first - (dot < 0 ? 0 : 1);
      let value: number;
      if (length > 0 && length < POWERS_OF_TEN.length && (at === end || byte <= SPACE)) {
        value = (sign * digits) / POWERS_OF_TEN[dot < 0 ? 0 : at - dot - 1];
      } else {
        // An exponent, a great many digits, or not a number at all.
        at = Math.max(at, start + 1);
        while (at < end && bytes[at] > SPACE) at++;
        value = Number(ascii.decode(bytes.subarray(start, at)));
        finite &&= Number.isFinite(Math.fround(value));
      }
      if (count < out.length) out[count] = value;
      count++;
    }
    this.at = at;
    return finite && count === out.length;
  }
}
