import { countOf, lineAt } from '../../base/decode-text';
import { checkLimit, LIMITS } from '../../base/limits';
import { InputError } from '../../base/problem';
import { text } from '../../base/text';
import { ambiguousCommas, readDecimalCommas } from '../decimal-commas';
import { parseNumbers } from '../scene/numbers';
import {
  checkVersion,
  cutShort,
  damaged,
  type FbxRecord,
  type FbxValue,
  isSameName,
  narrow,
  PROPERTY_HEAD,
} from './record';

const BLANK = /(?:\s+|;[^\r\n]*)/y;
const KEY = /([\w|-]+)[ \t]*:/y;
const WORD = /[^\s,{}":;]+/y;
const ARRAY_START = /\*(\d+)\s*\{\s*(?:a\s*:)?/iy;
/** The arrays that we read and that may hold fractions. A wrong length in any other is ignored. */
const FRACTIONAL_ARRAY =
  /^(Vertices|Normals|UV|Colors|(Full)?Weights|Transform(Link)?|Matrix|Key(Value|AttrData)Float)$/i;
/** Property types, by how many numbers they hold. */
const SCALAR_TYPE = /^(double|Number|Real|Float|Visibility|Weight)$/i;
const VECTOR_TYPE = /^(Lcl \w+|Vector(3D)?|Color(RGB)?)$/i;

/** The top-level records of an ASCII FBX file, as the children of one nameless record. */
export function parseAscii(source: string): FbxRecord {
  const version = /FBXVersion\s*:\s*(\d+)/i.exec(source);
  if (version) checkVersion(Number(version[1]));
  else if (!/^\s*;\s*FBX 7/i.test(source)) {
    throw new InputError('not-fbx', text`This is not an FBX file.`);
  }
  // Every record has a colon and little else does, so colons approximate the record count.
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
      const name = this.match(KEY)?.[1];
      if (name === undefined) throw this.unexpected();
      const record = this.record(name);
      if (this.accept('{')) record.children = this.records(depth + 1);
      records.push(record);
    }
    return records;
  }

  private record(name: string): FbxRecord {
    const start = this.at;
    this.peek();
    const array = this.match(ARRAY_START);
    if (array) return this.array(name, Number(array[1]), start);
    const record: FbxRecord = { name, values: this.values(), children: [] };
    const { values } = record;
    if (!isSameName(name, 'P') || values.length <= PROPERTY_HEAD + 1) return record;
    const count = numbersIn(String(values[1]));
    if (values.length <= PROPERTY_HEAD + count) return record;

    const written = this.source.slice(start, this.at).replace(/;[^"\r\n]*$/gm, '');
    const list = written.slice(written.lastIndexOf('"') + 1).replace(/^\s*,/, '');
    const numbers = readDecimalCommas(list, count);
    if (Array.isArray(numbers)) values.splice(PROPERTY_HEAD, Infinity, ...numbers);
    else record.fault = () => this.commaFault(String(values[0]), start);
    return record;
  }

  private array(name: string, count: number, start: number): FbxRecord {
    const list = this.upTo('}').replace(/;.*/g, '');
    let numbers = parseNumbers(list, /[^\s,]+/g);
    if (numbers.length > count && FRACTIONAL_ARRAY.test(name)) {
      checkLimit('values', numbers.length);
      const joined = readDecimalCommas(list, count);
      if (joined === 'ambiguous') {
        return { name, values: [], children: [], fault: () => this.commaFault(name, start) };
      }
      if (joined) numbers = Float64Array.from(joined);
    }
    if (isSameName(name, 'KeyAttrDataFloat')) numbers = numbers.map(fromBitPattern);
    return { name, values: [numbers], children: [] };
  }

  private commaFault(name: string, at: number): InputError {
    return damaged(ambiguousCommas(name, lineAt(this.source, at)));
  }

  private values(): FbxValue[] {
    const values: FbxValue[] = [];
    do {
      checkLimit('values', ++this.valueCount);
      const value = this.value();
      if (value !== undefined) values.push(value);
    } while (this.accept(','));
    return values;
  }

  private value(): FbxValue | undefined {
    if (this.accept('"')) return this.upTo('"').replaceAll('&quot;', '"');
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

/** How many numbers a type of property holds. Infinity where that is not known. */
function numbersIn(type: string): number {
  if (SCALAR_TYPE.test(type)) return 1;
  return VECTOR_TYPE.test(type) ? 3 : Infinity;
}

/** Since FBX 7.2, tangent data is written as integers with the floats' bit patterns. */
function fromBitPattern(value: number): number {
  const isPattern = Number.isInteger(value) && Math.abs(value) >= 2 ** 16;
  return isPattern ? new Float32Array(Int32Array.of(value).buffer)[0] : value;
}
