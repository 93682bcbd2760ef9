/**
 * Decodes a text file as people save them: UTF-8 or UTF-16 with or without a byte order mark,
 * and otherwise Shift_JIS or Windows-1252, whichever fits first.
 */
export function decodeText(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0)) {
    return new TextDecoder('utf-16le').decode(bytes);
  }
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0)) {
    return new TextDecoder('utf-16be').decode(bytes);
  }
  for (const encoding of ['utf-8', 'shift_jis']) {
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    } catch {
      // Not this encoding.
    }
  }
  return new TextDecoder('windows-1252').decode(bytes);
}
