import { expect, test } from 'vitest';
import { degreesBetween, turn } from '../testing/build';
import { slerp } from './math';

test('slerp keeps an even pace within 0.005° at any angle, along the shorter arc', () => {
  const out = [0, 0, 0, 0];
  let worst = 0;
  for (let degrees = 0; degrees < 360; degrees += 0.999) {
    for (let t = 0; t <= 1; t += 1 / 32) {
      slerp(out, 0, turn('x', 0), 0, turn('x', degrees), 0, t);
      worst = Math.max(
        worst,
        degreesBetween(out, turn('x', t * (degrees > 180 ? degrees - 360 : degrees))),
      );
      expect(Math.hypot(...out)).toBeCloseTo(1, 6);
    }
  }
  expect(worst).toBeLessThan(0.005);
});
