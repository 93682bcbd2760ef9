import fc from 'fast-check';
import { Euler, type EulerOrder, Quaternion } from 'three';
import { describe, expect, it } from 'vitest';
import { degreesBetween } from '../testing/build';
import { toEulerCurve } from './euler';

const quaternion = (x: number, y: number, z: number, order: EulerOrder = 'ZXY'): number[] =>
  new Quaternion().setFromEuler(new Euler(x, y, z, order)).toArray();

describe('toEulerCurve', () => {
  it('gives angles that three.js converts back to the same rotations, in gimbal lock too', () => {
    const quarters = fc.integer({ min: -4, max: 4 }).map((n) => (n * Math.PI) / 2);
    const angle = fc.oneof(fc.double({ min: -7, max: 7, noNaN: true }), quarters);
    const curves = fc.array(fc.tuple(angle, angle, angle), { minLength: 1, maxLength: 6 });
    fc.assert(
      fc.property(curves, (frames) => {
        const rotations = frames.map((angles) => quaternion(...angles));
        const { order, radians } = toEulerCurve(Float32Array.from(rotations.flat()));
        const name = order.map((axis) => 'XYZ'[axis]).join('') as EulerOrder;
        for (const [frame, rotation] of rotations.entries()) {
          const [x, y, z] = [0, 1, 2].map((axis) => radians[3 * frame + order.indexOf(axis)]);
          expect(degreesBetween(quaternion(x, y, z, name), rotation)).toBeLessThan(1e-3);
        }
      }),
      { numRuns: 500 },
    );
  });

  it('takes a hinge through 90° without a flip', () => {
    const bends = Array.from({ length: 9 }, (_, n) => (n * Math.PI) / 8);
    const { order, radians } = toEulerCurve(bends.flatMap((x) => quaternion(x, 0, 0)));
    expect(order).toEqual([2, 0, 1]);
    for (const [i, value] of bends.flatMap((x) => [0, x, 0]).entries()) {
      expect(radians[i]).toBeCloseTo(value, 6);
    }
  });

  it('changes the order for a knee that passes close by gimbal lock', () => {
    const bends = Array.from({ length: 25 }, (_, n) => quaternion(0.1 * n, 0.03, 0.03, 'XYZ'));
    const { radians } = toEulerCurve(bends.flat());
    const steps = radians.slice(3).map((value, i) => Math.abs(value - radians[i]));
    expect(Math.max(...steps)).toBeLessThan(0.11);
  });
});
