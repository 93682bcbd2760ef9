import { expect, test } from 'vitest';
import { closeCurve } from './seam';

test('closing a loop on a mouth that starts open takes no weight below 0', () => {
  const times = Float64Array.from({ length: 61 }, (_, frame) => frame / 30);
  const values = Float32Array.from(times, (time) => Math.max(0, 0.8 - 8 * time));
  closeCurve(
    { values, offset: 0, stride: 1, width: 1, isRotation: false, isWeight: true },
    { times, from: 0, to: 2, spreadSeconds: 0.5 },
  );
  expect([values[0], values[60]]).toEqual([expect.closeTo(0.4), expect.closeTo(0.4)]);
  expect(Math.min(...values)).toBe(0);
});
