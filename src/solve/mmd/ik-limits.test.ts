import { Euler, type EulerOrder, Quaternion } from 'three';
import { expect, it } from 'vitest';
import type { Vec3 } from '../../rig/math';
import { degreesBetween } from '../../testing/build';
import { applyLimits, prepareLimits } from './ik-limits';

const rotation = (angles: Vec3, order: EulerOrder): number[] =>
  new Quaternion().setFromEuler(new Euler(...angles, order)).toArray();

it.each<[EulerOrder, Vec3]>([
  ['YXZ', [1, 1, 0.5]],
  ['ZYX', [3, 1, 0.5]],
  ['XZY', [3, 3, 0.5]],
])('limits Euler angles in the order %s for maxima of %j', (order, max) => {
  const limits = prepareLimits({ min: [-1, -1, -1], max });
  for (const [bounce, z] of [
    [false, 0.5],
    [true, 0.3],
  ] as const) {
    const q = Float64Array.from(rotation([0.4, -0.6, 0.7], order));
    applyLimits(q, 0, limits, bounce);
    expect(degreesBetween(q, rotation([0.4, -0.6, z], order))).toBeLessThan(1e-6);
  }
});
