import { deflateSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { inflateExactly } from './inflate';

describe.each([1000, 200_000])('inflating %i bytes', (length) => {
  const data = Buffer.from(Array.from({ length }, (_, i) => Math.floor(1e6 * Math.sin(i)) & 15));
  const packed = new Uint8Array(deflateSync(data));

  it('gives the data', () => {
    expect(data.equals(inflateExactly(packed, length) ?? new Uint8Array())).toBe(true);
  });

  it('gives nothing if it is of another length, is cut short or has no header', () => {
    for (const wrong of [10, length - 1, length + 1])
      expect(inflateExactly(packed, wrong)).toBeUndefined();
    expect(inflateExactly(packed.subarray(0, -100), length)).toBeUndefined();
    expect(inflateExactly(packed.slice().fill(0, 0, 2), length)).toBeUndefined();
  });
});
