import { countOf, lineAt } from '../../core/decode-text';
import { checkLimit, LIMITS } from '../../core/limits';
import { InputError } from '../../core/problem';
import { text } from '../../core/text';
import { parseNumbers } from '../scene/numbers';
import {
  checkVersion,
  cutShort,
  damaged,
  type FbxRecord,
  isSameName,
  narrow,
  type Value,
} from './record';

const BLANK = /(?:\s+|;[^\r\n]*)/y;
const KEY = /([\w|-]+)[ \t]*:/y;
const WORD = /[^\s,{}":;]+/y;
const ARRAY_START = /\*\d+\s*\{\s*(?:a\s*:)?/iy;

/** The top-level records of an ASCII FBX file, as the children of one nameless record. */
export function parseAscii(source: string): FbxRecord {
  const version = /FBXVersion\s*:\s*(\d+)/i.exec(source);
  if (version) checkVersion(Number(version[1]));
  else if (!/^\s*;\s*FBX 7/i.test(source)) {
    throw new InputError('not-fbx', text`This is not an FBX file.`);
  }
  // Every record has a colon, and few other things do.
  checkLimit('elements', countOf(source, ':', LIMITS.elements));
  return { name: '', values: [], children: new AsciiParser(source).records(0) };
}

class AsciiParser {
  private at = 0;
  private valueCount = 0;

  constructor(private readonly source: string) {}

  /** Reads up to the closing brace, or at the top level to the end. */
  records(depth: number): FbxRecord[] {
    checkLimit('nesting', depth);
    const records: FbxRecord[] = [];
    while (depth === 0 ? this.peek() !== undefined : !this.accept('}')) {
      const start = this.at;
      const name = this.match(KEY)?.[1];
      if (name === undefined) throw this.unexpected();
      const values = this.values(name);
      if (isSameName(name, 'P') && hasDecimalCommas(values)) {
        const line = lineAt(this.source, start);
        throw damaged(
          text`Line ${line} has more than three numbers for "${String(values[0])}". Decimals need a point, not a comma.`,
        );
      }
      records.push({ name, values, children: this.accept('{') ? this.records(depth + 1) : [] });
    }
    return records;
  }

  private values(name: string): Value[] {
    const values: Value[] = [];
    do {
      checkLimit('values', ++this.valueCount);
      const value = this.value(name);
      if (value !== undefined) values.push(value);
    } while (this.accept(','));
    return values;
  }

  private value(name: string): Value | undefined {
    if (this.accept('"')) return this.upTo('"').replaceAll('&quot;', '"');
    if (this.match(ARRAY_START)) return parseArray(name, this.upTo('}'));
    KEY.lastIndex = this.at;
    if (KEY.test(this.source)) return undefined;
    const word = this.match(WORD)?.[0];
    if (word === undefined) return undefined;
    if (/^-?\d{16,20}$/.test(word)) return narrow(BigInt(word));
    return /^[-+.\d]/.test(word) ? Number(word) : word;
  }

  private upTo(closer: string): string {
    const start = this.at;
    const end = this.source.indexOf(closer, start);
    if (end < 0) throw cutShort();
    this.at = end + 1;
    return this.source.slice(start, end);
  }

  /** The next character that is not blank or part of a comment. */
  private peek(): string | undefined {
    while (this.match(BLANK));
    return this.source[this.at];
  }

  private accept(character: string): boolean {
    if (this.peek() !== character) return false;
    this.at++;
    return true;
  }

  private match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.source);
    if (found) this.at = pattern.lastIndex;
    return found;
  }

  private unexpected(): InputError {
    if (this.at >= this.source.length) return cutShort();
    const line = lineAt(this.source, this.at);
    return damaged(text`The FBX file is damaged on line ${line}.`);
  }
}

/** Commas part values, so a decimal comma shows only as a transform with too many of them. */
function hasDecimalCommas([name, _type, _label, _flags, ...numbers]: Value[]): boolean {
  return numbers.length > 3 && typeof name === 'string' && name.startsWith('Lcl ');
}

function parseArray(name: string, body: string): Float64Array {
  const numbers = parseNumbers(body.replace(/;.*/g, ''), /[^\s,]+/g);
  return isSameName(name, 'KeyAttrDataFloat') ? numbers.map(fromBitPattern) : numbers;
}

/** Since FBX 7.2, the floats that shape a curve are written as the integers with the same bits. */
function fromBitPattern(value: number): number {
  const isPattern = Number.isInteger(value) && Math.abs(value) >= 2 ** 16;
  return isPattern ? new Float32Array(Int32Array.of(value).buffer)[0] : value;
}
