/**
 * Decodes a text file as people save them: UTF-8 or UTF-16 with or without a byte order mark,
 * and otherwise the encoding that it has `declared`, Shift_JIS or Windows-1252, whichever fits
 * first. UTF-8 comes first because editors save as that and leave the declaration.
 */
export function decodeText(bytes: Uint8Array, declared?: string): string {
  const wide = utf16Order(bytes);
  return wide ? new TextDecoder(wide).decode(bytes) : decodeNarrow(bytes, declared).decoded;
}

/** Enough of a file's start to tell what it is, by ASCII words. It may end in mid-character. */
export function decodeHead(bytes: Uint8Array): string {
  return new TextDecoder(utf16Order(bytes)).decode(bytes.subarray(0, 8192));
}

/** The encoding that `decodeText` would pick, if UTF-16 is out of the question. */
export function narrowEncodingOf(bytes: Uint8Array): string {
  return decodeNarrow(bytes).encoding;
}

function decodeNarrow(
  bytes: Uint8Array,
  declared = 'utf-8',
): { encoding: string; decoded: string } {
  for (const encoding of new Set(['utf-8', declared.toLowerCase(), 'shift_jis'])) {
    try {
      return { encoding, decoded: decodeWhole(new TextDecoder(encoding, { fatal: true }), bytes) };
    } catch {
      // Not this encoding.
    }
  }
  const encoding = 'windows-1252';
  return { encoding, decoded: decodeWhole(new TextDecoder(encoding), bytes) };
}

/** Unless it is streaming, Node 20 reads Windows-1252 as Latin-1, which has no `Œ` or `’`. */
function decodeWhole(decoder: TextDecoder, bytes: Uint8Array): string {
  return decoder.decode(bytes, { stream: decoder.encoding === 'windows-1252' });
}

export function isUtf16(bytes: Uint8Array): boolean {
  return utf16Order(bytes) !== undefined;
}

/** Told by a byte order mark, or by the zero half of a first character that is ASCII. */
function utf16Order([first, second]: Uint8Array): string | undefined {
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0)) return 'utf-16be';
  return undefined;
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
