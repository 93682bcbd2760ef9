// The library's main module has 40 kB of tables, which detection does not need.
import detect from 'encoding-japanese/src/encoding-detect.js';

/** `TextDecoder`'s labels with their tests, in the order that they are tried. */
const UNICODE = [
  ['utf-16le', detect.isUTF16LE],
  ['utf-16be', detect.isUTF16BE],
  ['utf-8', detect.isUTF8],
] as const;
export const HEAD_BYTES = 8192;
const BYTE_ORDER_MARK = /^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)/;

/** The encoding of a text file: a form of Unicode, or else the `codePage` that its format uses. */
export function encodingOf(bytes: Uint8Array, codePage = 'shift_jis'): string {
  // Exporters pad with NULs, and the library takes any NUL for UTF-16, so the padding is left off.
  const padding = bytes.indexOf(0, 2);
  const content = padding < 0 ? bytes : bytes.subarray(0, padding);
  return UNICODE.find(([, fits]) => fits(content))?.[0] ?? codePage;
}

/** The text of a file, without the NULs that pad it or the Ctrl+Z that `copy` on Windows appends. */
export function decodeText(bytes: Uint8Array, codePage?: string): string {
  const decoder = new TextDecoder(encodingOf(bytes, codePage));
  // Unless it is streaming, Node 20 reads Windows-1252 as Latin-1, which has no `Œ` or `’`.
  const source = decoder.decode(bytes, { stream: decoder.encoding === 'windows-1252' });
  let end = source.length;
  while (source[end - 1] === '\0' || source[end - 1] === '\x1a') end--;
  return source.slice(0, end);
}

/** The start of a file in any encoding, with only its ASCII readable: enough to tell what it is. */
export function asciiHead(bytes: Uint8Array): string {
  const head: string = Reflect.apply(String.fromCharCode, null, bytes.subarray(0, HEAD_BYTES));
  return head.replaceAll('\0', '').replace(BYTE_ORDER_MARK, '');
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
