import type { Pixels } from '../formats/image/pixels';
import { webTypeOf } from '../formats/image/sniff';

type Size = Pick<Pixels, 'width' | 'height'>;

/** The size in the header of a PNG or JPEG. A small file can decode to gigabytes. */
export function statedSize(bytes: Uint8Array): Size | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const type = webTypeOf(bytes);
  return type && (type === 'image/png' ? pngSize(view) : jpegSize(view));
}

const IHDR = 0x49484452;

function pngSize(view: DataView): Size | undefined {
  if (view.byteLength < 24 || view.getUint32(12) !== IHDR) return undefined;
  return { width: view.getUint32(16), height: view.getUint32(20) };
}

/** Baseline, extended and progressive: the kinds of frame that browsers decode. */
const FRAME_MARKERS = [0xc0, 0xc1, 0xc2];

/** Each segment is one or more 0xff, a marker, and a length that counts its own two bytes. */
function jpegSize(view: DataView): Size | undefined {
  for (let at = 2; at + 9 <= view.byteLength && view.getUint8(at) === 0xff; ) {
    const marker = view.getUint8(at + 1);
    if (FRAME_MARKERS.includes(marker))
      return { height: view.getUint16(at + 5), width: view.getUint16(at + 7) };
    at += marker === 0xff ? 1 : 2 + view.getUint16(at + 2);
  }
  return undefined;
}
