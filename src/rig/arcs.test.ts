import { Quaternion } from 'three';
import { expect, test } from 'vitest';
import { degreesBetween, turn } from '../testing/build';
import { slerpKeys, slerpMasked } from './arcs';

const START = new Quaternion(0.1, -0.5, 0.7, 0.3).normalize();
const DEGREES = Array.from({ length: 720 }, (_, n) => 0.4999 * n);
const TARGETS = Int32Array.from(DEGREES.keys());
const turned = (degrees: number): number[] =>
  new Quaternion(...turn('y', degrees)).multiply(START).toArray();
const FROM = DEGREES.flatMap(() => turned(0));
const TO = DEGREES.flatMap(turned);

function expectEvenPace(out: Float64Array, shareOf: (node: number) => number): void {
  const each = DEGREES.map((degrees, node) => {
    const q = out.subarray(4 * node, 4 * node + 4);
    const wanted = turned(shareOf(node) * (degrees > 180 ? degrees - 360 : degrees));
    return { degrees: degreesBetween(q, wanted), length: Math.abs(Math.hypot(...q) - 1) };
  });
  expect(Math.max(...each.map(({ degrees }) => degrees))).toBeLessThan(0.005);
  expect(Math.max(...each.map(({ length }) => length))).toBeLessThan(1e-6);
}

test('keys are followed at an even pace along the shorter arc, however far apart', () => {
  const keys = Float32Array.from([...FROM, ...TO]);
  const out = new Float64Array(FROM.length);
  for (let t = 0; t <= 1; t += 1 / 16) {
    slerpKeys(out, TARGETS, TARGETS.length, keys, 0, FROM.length, t);
    expectEvenPace(out, () => t);
  }
});

test('a layer moves each rotation by its weight times the mask', () => {
  const mask = Float64Array.from(DEGREES, (_, node) => [1, 1, 0.3, 0][node % 4]);
  for (let t = 0; t <= 1; t += 1 / 16) {
    const out = Float64Array.from(FROM);
    slerpMasked(out, Float64Array.from(TO), TARGETS, mask, t);
    expectEvenPace(out, (node) => t * mask[node]);
  }
});
