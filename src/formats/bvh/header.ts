import { lineAt } from '../../base/decode-text';
import { checkLimit } from '../../base/limits';
import { InputError } from '../../base/problem';
import { type Text, text } from '../../base/text';
import type { Vec3 } from '../../rig/math';

export interface HeaderJoint {
  name: string;
  parent: number;
  offset: Vec3;
  isEndSite: boolean;
  /** In the file's order, which is also the order in which rotations multiply. */
  positions: JointChannel[];
  rotations: JointChannel[];
}

export interface JointChannel {
  /** 0, 1 or 2 for X, Y or Z. */
  axis: number;
  /** Its index in a motion row. */
  column: number;
}

export interface BvhHeader {
  joints: HeaderJoint[];
  /** Numbers in each row. */
  width: number;
  /** Channels that are neither position nor rotation. */
  unusedChannels: string[];
  statedFrames: number;
  frameSeconds: number;
}

/** Parses everything up to and including the `Frame Time` line. */
export function parseHeader(source: string): BvhHeader {
  const words = new Words(source);
  const header: BvhHeader = {
    joints: [],
    width: 0,
    unusedChannels: [],
    statedFrames: 0,
    frameSeconds: 0,
  };
  words.expect('HIERARCHY');
  words.expect('ROOT');
  do parseJoint(words, header, -1, 1);
  while (words.accept('ROOT'));
  words.expect('MOTION');
  words.expect('Frames');
  header.statedFrames = words.number();
  words.expect('Frame');
  words.expect('Time');
  header.frameSeconds = words.number();
  return header;
}

function parseJoint(
  words: Words,
  header: BvhHeader,
  parent: number,
  depth: number,
  isEndSite = false,
): void {
  checkLimit('nesting', depth);
  const name = words.name();
  const joint: HeaderJoint = {
    name: isEndSite ? `${header.joints[parent].name}_End` : name,
    parent,
    offset: [0, 0, 0],
    isEndSite,
    positions: [],
    rotations: [],
  };
  const index = header.joints.push(joint) - 1;
  words.expect('{');
  while (!words.accept('}')) {
    if (words.accept('OFFSET')) joint.offset = [words.number(), words.number(), words.number()];
    else if (words.accept('CHANNELS')) parseChannels(words, header, joint);
    else if (words.accept('JOINT')) parseJoint(words, header, index, depth + 1);
    else if (words.accept('End')) parseJoint(words, header, index, depth + 1, true);
    else words.fail(text`OFFSET, CHANNELS, JOINT, End Site or }`);
  }
}

function parseChannels(words: Words, header: BvhHeader, joint: HeaderJoint): void {
  for (let left = words.number(); left > 0; left--) {
    const [name, letter, kind] = words.match(
      /^([xyz])(position|rotation|scale)$/i,
      text`a channel such as Xrotation`,
    );
    const channel = { axis: 'xyz'.indexOf(letter.toLowerCase()), column: header.width++ };
    if (/position/i.test(kind)) joint.positions.push(channel);
    else if (/rotation/i.test(kind)) joint.rotations.push(channel);
    else header.unusedChannels.push(`${joint.name} ${name}`);
  }
}

/** A number, which may have a decimal comma, or run straight into the next one's minus sign. */
const NUMBER = /^[-+]?(\d+(\.\d*|,\d+)?|[.,]\d+)(e[-+]?\d+)?(?=$|-)/i;

/** A cursor over the header's words. Keywords match in any letter case. */
class Words {
  private readonly word = /[\s:]*([{}]|[^\s:{}]*)/y;
  private at = 0;

  constructor(private readonly source: string) {}

  accept(keyword: string): boolean {
    const found = this.peek().toLowerCase() === keyword.toLowerCase();
    if (found) this.at = this.word.lastIndex;
    return found;
  }

  expect(keyword: string): void {
    if (!this.accept(keyword)) this.fail(keyword);
  }

  match(pattern: RegExp, expected: Text): RegExpExecArray {
    const found = pattern.exec(this.peek()) ?? this.fail(expected);
    this.at = this.word.lastIndex;
    return found;
  }

  number(): number {
    const word = this.peek();
    const [written] = NUMBER.exec(word) ?? this.fail(text`a number`);
    const value = Number(written.replace(',', '.'));
    if (!Number.isFinite(Math.fround(value))) this.fail(text`a smaller number`);
    this.at = this.word.lastIndex - word.length + written.length;
    return value;
  }

  /** The rest of the line up to any brace, because names may hold spaces and colons. */
  name(): string {
    const rest = /[^\r\n{]*/y;
    rest.lastIndex = this.at;
    const name = rest.exec(this.source)?.[0] ?? '';
    this.at += name.length;
    return name.trim();
  }

  fail(expected: Text | string): never {
    const found = this.peek().slice(0, 40);
    const line = lineAt(this.source, this.word.lastIndex);
    throw new InputError(
      'bad-header',
      found
        ? text`Line ${line} of this BVH file should have ${expected}, but has "${found}".`
        : text`This BVH file ends at line ${line}, where it should have ${expected}.`,
    );
  }

  private peek(): string {
    this.word.lastIndex = this.at;
    return this.word.exec(this.source)?.[1] ?? '';
  }
}
