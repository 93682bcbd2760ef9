import Encoding from 'encoding-japanese';

/** `TextDecoder`'s labels by the library's names. */
const LABELS: Record<string, string> = { UTF16LE: 'utf-16le', UTF16BE: 'utf-16be', UTF8: 'utf-8' };
const HEAD_BYTES = 8192;

/** The form of Unicode that the bytes are in, with or without a byte order mark, if any. */
export function unicodeEncodingOf(bytes: Uint8Array): string | undefined {
  // The library takes any NUL for UTF-16, and exporters pad with them, so it is shown one character.
  const found =
    Encoding.detect(bytes.subarray(0, 2), ['UTF16LE', 'UTF16BE']) || Encoding.detect(bytes, 'UTF8');
  return found ? LABELS[found] : undefined;
}

/** Decodes a text file. One that is not Unicode is in `codePage`. */
export function decodeText(bytes: Uint8Array, codePage = 'shift_jis'): string {
  const unicode = unicodeEncodingOf(bytes);
  // Unless it is streaming, Node 20 reads Windows-1252 as Latin-1, which has no `Œ` or `’`.
  return new TextDecoder(unicode ?? codePage).decode(bytes, { stream: !unicode });
}

/** The ASCII at the start of a file in any encoding, which is enough to tell what the file is. */
export function asciiHead(bytes: Uint8Array): string {
  return String.fromCharCode(...bytes.subarray(0, HEAD_BYTES).filter((b) => b > 0 && b < 0x80));
}

/** The line, from 1, that the character at `index` is on, whichever line ends the text has. */
export function lineAt(source: string, index: number): number {
  let line = 1;
  for (let at = 0; at < index; at++) {
    if (source[at] === '\n' || (source[at] === '\r' && source[at + 1] !== '\n')) line++;
  }
  return line;
}

/** How often `character` occurs in `source`, counting no further than one past `most`. */
export function countOf(source: string, character: string, most: number): number {
  let count = 0;
  for (let at = source.indexOf(character); at >= 0 && count <= most; count++) {
    at = source.indexOf(character, at + 1);
  }
  return count;
}
