import { narrowEncodingOf } from '../base/decode-text';
import type { ZipEntry } from './zip-directory';

const UTF8_NAME = 0x800;

/**
 * The name of each entry. One that is not known to be UTF-8 is Shift_JIS from Japanese Windows,
 * GBK from Chinese Windows, or UTF-8 from macOS. Looking at all such names together tells which.
 */
export function decodeNames(entries: readonly ZipEntry[]): string[] {
  const known = entries.map(({ flags, name, unicodeName }) =>
    flags & UTF8_NAME ? name : unicodeName,
  );
  const unknown = entries.filter((_, i) => !known[i]).map(({ name }) => name);
  const [utf8, guessed] = [new TextDecoder(), new TextDecoder(encodingOf(joined(unknown)))];
  return entries.map(({ name }, i) => (known[i] ? utf8.decode(known[i]) : guessed.decode(name)));
}

/** One after another, with a zero after each. */
function joined(names: Uint8Array[]): Uint8Array {
  const all = new Uint8Array(names.reduce((sum, { length }) => sum + length + 1, 0));
  let at = 0;
  for (const name of names) {
    all.set(name, at);
    at += name.length + 1;
  }
  return all;
}

/** Most GBK is valid Shift_JIS and the reverse, so the one that gives more everyday writing wins. */
function encodingOf(bytes: Uint8Array): string {
  const encoding = narrowEncodingOf(bytes);
  if (encoding === 'utf-8') return encoding;
  const japanese = encoding === 'shift_jis' ? everydayShiftJis(bytes) : 0;
  return everydayGbk(bytes) > japanese ? 'gbk' : encoding;
}

/** Counts the bytes of signs, kana of either width, and first-level kanji. */
function everydayShiftJis(bytes: Uint8Array): number {
  let count = 0;
  for (let at = 0; at < bytes.length; at++) {
    const lead = bytes[at];
    if (lead >= 0xa6 && lead <= 0xdf) count++;
    else if (lead >= 0x81 && lead <= 0x98) count += 2;
    if ((lead >= 0x81 && lead <= 0x9f) || lead >= 0xe0) at++;
  }
  return count;
}

/** Counts the bytes of signs, kana, and first-level hanzi. */
function everydayGbk(bytes: Uint8Array): number {
  let count = 0;
  for (let at = 0; at < bytes.length; at++) {
    const lead = bytes[at];
    if (lead < 0x81) continue;
    const trail = bytes[++at];
    if (trail < 0x40) return 0;
    if (lead >= 0xa1 && lead <= 0xd7 && trail >= 0xa1) count += 2;
  }
  return count;
}
