import { describe, expect, test } from 'vitest';
import { buildClip, buildRig, degreesBetween, humanoidRows, turn } from '../testing/build';
import { play } from '../testing/play';

const rig = buildRig(humanoidRows(), ['smile']);
const ARM = 'leftUpperArm';
const LEG = 'leftUpperLeg';
const hold = (seconds, values) =>
  buildClip(
    rig,
    Object.fromEntries(
      Object.entries(values).map(([path, v]) => [
        path,
        [
          [0, v],
          [seconds, v],
        ],
      ]),
    ),
  );
const arm = (degrees, seconds = 2) => hold(seconds, { [`${ARM}.rotation`]: turn('z', degrees) });
const clips = {
  a20: arm(20),
  a40: arm(40, 4),
  a80: arm(80),
  ramp: buildClip(rig, {
    [`${ARM}.rotation`]: [
      [0, turn('z', 0)],
      [2, turn('z', 100)],
    ],
  }),
  base: hold(2, { [`${ARM}.rotation`]: turn('z', 20), [`${LEG}.rotation`]: turn('x', 30) }),
  upper: hold(2, { [`${ARM}.rotation`]: turn('z', 80), [`${LEG}.rotation`]: turn('x', 0) }),
  smile: hold(1, { 'smile.morph': 1 }),
  pose: arm(50, 0),
};
const armAt = (strips, times, layer = {}) => {
  const { at } = play(rig, clips, [{ strips, ...layer }]);
  return times.map((time) => Math.round(at(time).angle(ARM) * 100) / 100);
};

describe('a strip', () => {
  test('plays its trimmed part at its speed, from its start', () => {
    const strip = { clip: 'ramp', start: 1, in: 0.4, out: 1.6, speed: 2 };
    expect(armAt([strip], [0.9, 1, 1.3, 1.6, 1.61])).toEqual([0, 20, 50, 80, 0]);
  });

  test('shows `in` at a loop boundary, and its last pose at its end', () => {
    expect(armAt([{ clip: 'ramp', loop: 2 }], [1.9, 2, 3, 4, 4.1])).toEqual([95, 0, 50, 100, 0]);
    expect(armAt([{ clip: 'ramp', loop: 1.5, clamp: true }], [3, 9])).toEqual([50, 50]);
    expect(armAt([{ clip: 'ramp', loop: -1 }], [2, 1001])).toEqual([0, 50]);
  });

  test('gives its last instant to a strip that starts there', () => {
    expect(armAt([{ clip: 'a20' }, { clip: 'a80', start: 2 }], [1.999, 2 - 5e-7, 2])).toEqual([
      20, 80, 80,
    ]);
  });

  test('plays in reverse', () => {
    expect(armAt([{ clip: 'ramp', reverse: true, in: 0.4, clamp: true }], [0, 1, 5])).toEqual([
      100, 50, 20,
    ]);
  });

  test('takes the lower of two fades that overlap', () => {
    expect(armAt([{ clip: 'a80', fadeIn: 2, fadeOut: 1 }], [0, 1, 1.25, 1.5, 2])).toEqual([
      0, 40, 50, 40, 0,
    ]);
  });

  test('of a single pose lasts a second', () => {
    expect(armAt([{ clip: 'pose' }], [0, 1, 1.1])).toEqual([50, 50, 0]);
  });

  test('sets the duration, with an endless loop counted once', () => {
    const strips = [
      { clip: 'a20', loop: 1.5 },
      { clip: 'a40', start: 2, speed: 2, loop: -1 },
    ];
    expect(play(rig, clips, [{ strips }]).evaluator.durationSeconds).toBe(4);
  });
});

describe('a window', () => {
  const frames = (...numbers) => numbers.map((n) => n / 30);
  const a = { clip: 'a20', start: 1 / 30, out: 19 / 30 };

  test('A on frames 1 to 20 and B on 10 to 40 are half each at 15', () => {
    const b = { clip: 'a80', start: 10 / 30, out: 1 };
    expect(armAt([a, b], frames(10, 15, 20, 40))).toEqual([20, 50, 80, 80]);
  });

  test('of `step` switches where B starts', () => {
    expect(armAt([a, { clip: 'a80', start: 20 / 30, blend: 'step' }], frames(19, 20))).toEqual([
      20, 80,
    ]);
    expect(armAt([a, { clip: 'a80', start: 10 / 30, blend: 'step' }], frames(9, 10))).toEqual([
      20, 80,
    ]);
  });

  test('of `ease` follows smoothstep', () => {
    expect(armAt([{ clip: 'a20' }, { clip: 'a80', start: 1, blend: 'ease' }], [1.25])).toEqual([
      29.38,
    ]);
  });

  test('cancels the fades that meet in it', () => {
    const strips = [
      { clip: 'a20', fadeOut: 1 },
      { clip: 'a80', start: 1, fadeIn: 1 },
    ];
    expect(armAt(strips, [1.5])).toEqual([50]);
  });

  test.each([{ loop: -1 }, { clamp: true }])('is the next strip’s fade after %o', (lasting) => {
    const strips = [
      { clip: 'a20', ...lasting },
      { clip: 'a80', start: 5, fadeIn: 1 },
    ];
    expect(armAt(strips, [5, 5.5, 6, 7.5])).toEqual([20, 50, 80, 0]);
  });

  test('of three blends each over the result of the earlier ones', () => {
    const strips = [{ clip: 'a20' }, { clip: 'a80', start: 1 }, { clip: 'a40', start: 1.25 }];
    // At 1.6 s, B has 0.6 over A, which is 56°, and C has 0.35 / 1.75 over that.
    expect(armAt(strips, [1.6])).toEqual([52.8]);
  });

  test('mixes each strip as laid over what is beneath', () => {
    const { at } = play(rig, clips, [
      { strips: [{ clip: 'base' }, { clip: 'a80', start: 1, weight: 0.5 }] },
    ]);
    expect(at(1.5).angle(ARM)).toBeCloseTo(30, 3);
    expect(at(1.5).angle(LEG)).toBeCloseTo(15, 3);
  });

  test('is not made by a strip inside another, which plays over it and gives it back', () => {
    const strips = [{ clip: 'a40' }, { clip: 'a80', start: 1, fadeIn: 0.5, fadeOut: 0.5 }];
    expect(armAt(strips, [1, 1.25, 2, 2.75, 3.5])).toEqual([40, 60, 80, 60, 40]);
    expect(armAt([{ clip: 'a40' }, { clip: 'smile', start: 1 }], [1.5])).toEqual([40]);
  });

  test('between two strips inside a third is an ordinary window', () => {
    const strips = [{ clip: 'a40' }, { clip: 'a20', start: 0.5 }, { clip: 'a80', start: 1.5 }];
    expect(armAt(strips, [1, 2, 3, 3.75])).toEqual([20, 50, 80, 40]);
  });

  test('of `inertial` keeps pose and speed at both ends', () => {
    const { at } = play(rig, clips, [
      { strips: [{ clip: 'ramp' }, { clip: 'a20', start: 1, blend: 'inertial' }] },
    ]);
    const speed = (time) => (at(time + 1e-3).angle(ARM) - at(time).angle(ARM)) / 1e-3;
    expect(at(1).angle(ARM)).toBeCloseTo(50, 3);
    expect(speed(1)).toBeCloseTo(50, 1);
    expect(at(1.999).angle(ARM)).toBeCloseTo(20, 3);
    expect(speed(1.998)).toBeCloseTo(0, 1);
  });

  test('of `inertial` leaves nothing of its jump as its layer’s weight reaches 0', () => {
    const strips = [{ clip: 'a80' }, { clip: 'a20', start: 1, blend: 'inertial' }];
    const weight = [
      [1.1, 1],
      [1.2, 0],
    ];
    expect(armAt(strips, [1, 1.19999, 1.2], { weight })).toEqual([80, 0, 0]);
  });
});

describe('a layer', () => {
  const over = (layer) => play(rig, clips, [{ strips: [{ clip: 'base' }] }, layer]).at(1);

  test.each([
    [1, 80],
    [0.5, 50],
  ])('of weight %d overrides through its mask and does not average', (weight, degrees) => {
    const shot = over({ weight, mask: { list: ['spine'] }, strips: [{ clip: 'upper' }] });
    expect(shot.angle(ARM)).toBeCloseTo(degrees, 3);
    expect(shot.angle(LEG)).toBeCloseTo(30, 3);
  });

  test('keeps from beneath what its clip does not key', () => {
    const shot = over({ strips: [{ clip: 'smile' }] });
    expect([Math.round(shot.angle(ARM)), shot.morph('smile')]).toEqual([20, 1]);
  });

  test('can be muted or soloed', () => {
    expect(over({ mute: true, strips: [{ clip: 'a80' }] }).angle(ARM)).toBeCloseTo(20, 3);
    expect(over({ solo: true, strips: [{ clip: 'a80' }] }).angle(LEG)).toBe(0);
  });

  test('follows its weight keys, and holds the first and the last', () => {
    const weight = [
      [0.5, 0.25],
      [1.5, 0.75],
    ];
    expect(armAt([{ clip: 'a80' }], [0, 1, 2], { weight })).toEqual([20, 40, 60]);
  });

  test('that is additive adds the change since `in`, and does not lift the hips', () => {
    const both = {
      base: hold(1, { 'hips.position': [0, 0.85, 0], 'chest.rotation': turn('x', 10) }),
      breath: buildClip(rig, {
        'hips.position': [[0, [0, 0.9, 0]]],
        'chest.rotation': [
          [0, turn('x', 0)],
          [1, turn('x', 5)],
        ],
      }),
    };
    const shot = play(rig, both, [
      { strips: [{ clip: 'base' }] },
      { mode: 'additive', strips: [{ clip: 'breath' }] },
    ]).at(1);
    expect(shot.position('hips')[1]).toBeCloseTo(0.85, 6);
    expect(shot.angle('chest')).toBeCloseTo(15, 3);
  });

  test('that is additive measures a single pose from rest', () => {
    expect(
      over({ mode: 'additive', weight: 0.5, strips: [{ clip: 'pose' }] }).angle(ARM),
    ).toBeCloseTo(45, 3);
  });

  test('in model space keeps its direction however the hips turn', () => {
    const both = {
      sway: hold(1, { 'hips.rotation': turn('y', 30) }),
      aim: hold(1, { 'hips.rotation': turn('y', -10), 'spine.rotation': turn('y', -20) }),
    };
    const spine = (space) =>
      play(rig, both, [
        { strips: [{ clip: 'sway' }] },
        { space, mask: { list: ['spine'] }, strips: [{ clip: 'aim' }] },
      ])
        .at(0.5)
        .rotation('spine');
    expect(degreesBetween(spine('local'), turn('y', 10))).toBeLessThan(1e-3);
    expect(degreesBetween(spine('model'), turn('y', -30))).toBeLessThan(1e-3);
  });
});
