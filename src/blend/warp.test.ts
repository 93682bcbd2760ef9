import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { buildClip, buildRig, humanoidRows } from '../testing/build';
import { projectOf } from '../testing/library';
import { play } from '../testing/play';

const rig = buildRig(humanoidRows());
/** The hips' z is the clip's time. */
const clips = {
  ruler: buildClip(rig, {
    'hips.position': [
      [0, [0, 1, 0]],
      [4, [0, 1, 4]],
    ],
  }),
};
const shown = (strip) => {
  const { at } = play(rig, clips, [{ strips: [{ clip: 'ruler', root: 'authored', ...strip }] }]);
  return (time) => at(time).position('hips')[2];
};
const speedAround = (z, time) => [
  (z(time) - z(time - 1e-4)) / 1e-4,
  (z(time + 1e-4) - z(time)) / 1e-4,
];
const warp = [
  [0, 0.5],
  [1, 1],
  [1.5, 2.5],
  [3, 3.25],
];

describe('warp', () => {
  test('shows each key at its time, in place of in, out and speed', () => {
    const z = shown({ warp, start: 2, in: 3, out: 3.5, speed: 7 });
    for (const [time, source] of warp) expect(z(2 + time)).toBeCloseTo(source, 9);
  });

  test('passes a key at the harmonic mean of the speeds beside it', () => {
    // 0.5 and 3 on either side give 2 * 0.5 * 3 / 3.5.
    for (const speed of speedAround(shown({ warp }), 1)) expect(speed).toBeCloseTo(6 / 7, 2);
  });

  test('repeats as one pass, with no jump in speed at the seam', () => {
    const uneven = [
      [0, 0],
      [1, 0.5],
      [2, 2.5],
    ];
    const z = shown({ warp: uneven, loop: 3, root: 'follow' });
    expect(z(5)).toBeCloseTo(2 * 2.5 + 0.5, 9);
    for (const speed of speedAround(z, 2)) expect(speed).toBeCloseTo(0.8, 2);
  });

  test('reversed, plays the same motion backwards', () => {
    const [forth, back] = [shown({ warp }), shown({ warp, reverse: true })];
    for (const time of [0, 0.4, 1.5, 2, 3]) expect(back(time)).toBeCloseTo(forth(3 - time), 9);
  });

  test('holds before a late first key, and past the end of the clip', () => {
    const z = shown({
      warp: [
        [1, 2],
        [4, 5],
      ],
    });
    expect([z(0.5), z(1), z(3.9)]).toEqual([2, 2, 4]);
    expect(speedAround(z, 1)[1]).toBeCloseTo(0, 2);
  });

  test('never runs backwards, whatever its keys and their speeds', () => {
    const step = fc.double({ min: 0.01, max: 0.8, noNaN: true });
    const speed = fc.option(fc.double({ min: 0, max: 50, noNaN: true }));
    fc.assert(
      fc.property(
        fc.array(fc.tuple(step, step, speed), { minLength: 1, maxLength: 5 }),
        (steps) => {
          const keys = [[0, 0]];
          for (const [dt, ds, own] of steps) {
            const [time, source] = keys.at(-1);
            keys.push([time + dt, source + ds, ...(own === null ? [] : [own])]);
          }
          const z = shown({ warp: keys });
          const samples = Array.from({ length: 60 }, (_, i) => z((i / 59) * keys.at(-1)[0]));
          return samples.every((value, i) => i === 0 || value >= samples[i - 1] - 1e-7);
        },
      ),
      { numRuns: 40 },
    );
  });

  test.each([
    [[[0, 0]]],
    [
      [
        [0, 1],
        [1, 1],
      ],
    ],
    [
      [
        [1, 0],
        [0.5, 1],
      ],
    ],
    [[0, 1]],
  ])('refuses %j', (keys) => {
    expect(() => projectOf('model', [{ strips: [{ warp: keys }] }])).toThrow(/both numbers rise/);
  });
});
