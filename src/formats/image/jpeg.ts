import { decode } from 'jpeg-js';
import { damagedImage, MOST_PIXELS, type Pixels } from './pixels';

/** The decoder's memory allowance for each pixel. */
const BYTES_PER_PIXEL = 24;

export function decodeJpeg(bytes: Uint8Array): Pixels {
  try {
    const { width, height, data } = decode(bytes, {
      useTArray: true,
      maxResolutionInMP: MOST_PIXELS / 1e6,
      maxMemoryUsageInMB: (BYTES_PER_PIXEL * MOST_PIXELS) / 2 ** 20,
    });
    return { width, height, data };
  } catch {
    throw damagedImage();
  }
}
