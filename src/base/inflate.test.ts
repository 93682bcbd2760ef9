import { deflateSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { inflateExactly, inflateInSteps } from './inflate';

const data = Uint8Array.from({ length: 100_000 }, (_, i) => (i * i) >> 9);
const packed = new Uint8Array(deflateSync(data));

describe.each([
  ['Node', inflateExactly],
  ['a browser', inflateInSteps],
])('inflating in %s', (_, inflate) => {
  const isWhole = (from: Uint8Array): boolean =>
    Buffer.from(data).equals(inflate(from, data.length) ?? new Uint8Array());

  it('gives the data, whatever its checksum', () => {
    expect(isWhole(packed)).toBe(true);
    expect(isWhole(packed.slice().fill(0, -4))).toBe(true);
  });

  it('gives nothing if it is of another length, is cut short or has no header', () => {
    expect(inflate(packed, data.length - 1)).toBeUndefined();
    expect(inflate(packed, data.length + 1)).toBeUndefined();
    expect(inflate(packed.subarray(0, -100), data.length)).toBeUndefined();
    expect(inflate(packed.slice().fill(0, 0, 2), data.length)).toBeUndefined();
  });
});
