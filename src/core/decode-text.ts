/**
 * Decodes a text file as people save them: UTF-8 or UTF-16 with or without a byte order mark,
 * and otherwise Shift_JIS or Windows-1252, whichever fits first.
 */
export function decodeText(bytes: Uint8Array): string {
  const wide = utf16Order(bytes);
  if (wide) return new TextDecoder(wide).decode(bytes);
  for (const encoding of ['utf-8', 'shift_jis']) {
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    } catch {
      // Not this encoding.
    }
  }
  return new TextDecoder('windows-1252').decode(bytes);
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
