export type WebImageType = 'image/png' | 'image/jpeg';

/** The signature and the IHDR chunk. */
export const PNG_HEADER_BYTES = 33;

/** The media type of an image that every browser and glTF reader accepts unconverted. */
export function webTypeOf(bytes: Uint8Array): WebImageType | undefined {
  const startsWith = (...signature: number[]): boolean => signature.every((b, i) => bytes[i] === b);
  if (startsWith(0x89, 0x50, 0x4e, 0x47)) return 'image/png';
  return startsWith(0xff, 0xd8, 0xff) ? 'image/jpeg' : undefined;
}

/** False where the header alone shows that every pixel is opaque. */
export function mayHaveAlpha(bytes: Uint8Array): boolean {
  const type = webTypeOf(bytes);
  if (type !== 'image/png') return type === undefined;
  const hasAlphaChannel = (bytes[25] & 4) !== 0;
  if (hasAlphaChannel) return true;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = PNG_HEADER_BYTES; at + 8 <= bytes.length; at += 12 + view.getUint32(at)) {
    if (String.fromCharCode(...bytes.subarray(at + 4, at + 8)) === 'tRNS') return true;
  }
  return false;
}
