import { Quaternion } from 'three';
import { expect, it } from 'vitest';
import { DEGREE } from '../../rig/math';
import { turn } from '../../testing/build';
import { yawOf } from './yaw';

type Turns = [axis: 'x' | 'y' | 'z', degrees: number][];

/** The yaw at the start, middle and end of a motion. The last of its turns acts first. */
function yaws(motion: (share: number) => Turns): number[] {
  const turns = Array.from({ length: 61 }, (_, i) =>
    motion(i / 60).reduce(
      (q, each) => q.multiply(new Quaternion(...turn(...each))),
      new Quaternion(),
    ),
  );
  const yaw = yawOf(turns);
  return [0, 30, 60].map((i) => Math.round(yaw[i] / DEGREE) + 0);
}

it.each<[string, (share: number) => Turns, number[]]>([
  ['two spins', (s) => [['y', 720 * s]], [0, 360, 720]],
  [
    'a cartwheel',
    (s) => [
      ['y', 30],
      ['z', 360 * s],
    ],
    [30, 30, 30],
  ],
  [
    'a fall on the back',
    (s) => [
      ['y', 30],
      ['x', -90 * s],
    ],
    [30, 30, 30],
  ],
  [
    'rolling over on the floor',
    (s) => [
      ['x', 89 + s],
      ['y', 360 * s],
    ],
    [0, 0, 0],
  ],
  [
    'a crawl round a corner',
    (s) => [
      ['y', 90 * s],
      ['x', 85],
    ],
    [0, 45, 90],
  ],
])('finds the yaw of %s', (_, motion, expected) => {
  expect(yaws(motion)).toEqual(expected);
});
