import { expect, test } from 'vitest';
import { findSlip } from './in-place';

/**
 * A run on the spot at 60 samples a second. In each second, each foot bears weight for 4 samples
 * while it slips back at 3 m/s, and later brushes the floor for 6, while it speeds up.
 */
function runInPlace(seconds) {
  const count = 60 * seconds;
  const points = [0, 30].map((lead) => {
    const path = new Float64Array(3 * count);
    for (let i = 1; i < count; i++) {
      const phase = (i + lead) % 60;
      const speed = phase < 10 ? -3 : 2 ** (phase - 15);
      path[3 * i + 1] = (phase >= 2 && phase < 6) || (phase >= 15 && phase < 21) ? 0 : 0.2;
      path[3 * i + 2] = path[3 * i - 1] + speed / 60;
      if (phase === 25) path[3 * i + 2] = 0;
      if (phase > 25) path[3 * i + 2] = path[3 * i - 1];
    }
    path[1] = 0.2;
    return [path, path];
  });
  return { count, stepSeconds: 1 / 60, points, marks: [], root: new Float64Array(3 * count) };
}

test.each([2, 3600])('finds the slip of a run of %i s whose feet barely touch', (seconds) => {
  expect(findSlip(runInPlace(seconds), 0.85)).toEqual([0, expect.closeTo(-3, 6)]);
});
