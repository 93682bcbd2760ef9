import { expect, test } from 'vitest';
import { degreesBetween, turn } from '../testing/build';
import { sinCos, slerp } from './math';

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

test('sinCos agrees with Math on both sides of a right angle', () => {
  const out = new Float64Array(2);
  for (let radians = -7; radians < 7; radians += 0.01) {
    sinCos(out, radians);
    expect(Math.hypot(out[0] - Math.sin(radians), out[1] - Math.cos(radians))).toBeLessThan(1e-11);
  }
});
