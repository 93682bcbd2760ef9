import { describe, expect, test } from 'vitest';
import { buildClip, buildRig, degreesBetween, humanoidRows, turn } from '../testing/build';
import { play } from '../testing/play';

const rig = buildRig(humanoidRows());
const line = (from, to, seconds = 1) =>
  buildClip(rig, {
    'hips.position': [
      [0, from],
      [seconds, to],
    ],
  });
const clips = {
  walk: line([0, 1, 0], [0, 1, 2]),
  run: line([5, 0.9, 5], [5, 0.9, 13], 2),
  stand: line([0, 1, 0], [0, 1, 0]),
  climb: line([0, 1, 0], [0, 1.5, 1]),
  swaying: buildClip(rig, {
    'hips.position': [
      [0, [0, 1, 0]],
      [0.25, [0.1, 0.95, 0.5]],
      [0.75, [-0.1, 0.95, 1.5]],
      [1, [0, 1, 2]],
    ],
  }),
  corner: buildClip(rig, {
    'hips.position': [
      [0, [0, 1, 0]],
      [1, [0, 1, 1]],
    ],
    'hips.rotation': [
      [0, turn('y', 0)],
      [1, turn('y', 90)],
    ],
  }),
  sideways: buildClip(rig, {
    'hips.position': [
      [0, [0, 1, 0]],
      [1, [-1, 1, 0]],
    ],
    'hips.rotation': [[0, turn('y', -90)]],
  }),
};
const round = (vector) => vector.map((value) => Math.round(value * 1e4) / 1e4 + 0);
const hipsAt = (layers, times, on = rig, from = clips) => {
  const { at } = play(on, from, layers);
  return times.map((time) => round(at(time).position('hips')));
};
const zAt = (strips, times) => hipsAt([{ strips }], times).map(([, , z]) => z);

describe('follow', () => {
  test('adds loops up', () => {
    expect(zAt([{ clip: 'walk', loop: 2 }], [0.95, 1.05, 1.95])).toEqual([1.9, 2.1, 3.9]);
  });

  test('starts where the first clip puts it, and stays where it arrived', () => {
    const strips = [
      { clip: 'run', in: 1 },
      { clip: 'walk', start: 3 },
    ];
    expect(hipsAt([{ strips }], [0, 2, 3.5, 9])).toEqual([
      [5, 0.9, 9],
      [5, 1, 13],
      [5, 1, 14],
      [5, 1, 15],
    ]);
  });

  test('blends velocity through a window, and height as any channel', () => {
    // 2 m/s into 4 m/s over half a second covers 1.5 m.
    const strips = [{ clip: 'walk' }, { clip: 'run', start: 0.5 }];
    expect(hipsAt([{ strips }], [0.75, 1, 2])).toEqual([
      [0, 0.95, 1.625],
      [0, 0.9, 2.5],
      [0, 0.9, 6.5],
    ]);
  });

  test('goes on from an authored strip', () => {
    expect(
      zAt(
        [
          { clip: 'run', root: 'authored' },
          { clip: 'walk', start: 1 + 0.5, loop: 2 },
        ],
        [2, 3],
      ),
    ).toEqual([12.5, 14.5]);
  });

  test('takes an upper layer’s velocity by its weight, if its mask has the root', () => {
    const base = { strips: [{ clip: 'walk', loop: 3 }] };
    const strips = [{ clip: 'stand', start: 1 }];
    const z = (layer) => hipsAt([base, { strips, ...layer }], [3])[0][2];
    expect([
      z({}),
      z({ weight: 0.5 }),
      z({ mask: { list: ['spine'] } }),
      z({ mode: 'additive' }),
    ]).toEqual([4, 5, 6, 6]);
  });

  test('walks backwards in reverse', () => {
    expect(zAt([{ clip: 'walk', reverse: true, loop: 2 }], [0, 1.5])).toEqual([2, -1]);
  });
});

test('authored is as the clip has it, and blends positions', () => {
  expect(zAt([{ clip: 'walk', root: 'authored', loop: 2 }], [0.95, 1.05, 2, 5])).toEqual([
    1.9, 0.1, 2, 2,
  ]);
  const strips = [{ clip: 'walk' }, { clip: 'run', start: 0.5, root: 'authored' }];
  expect(hipsAt([{ strips }], [0.75, 1])).toEqual([
    [2.5, 0.95, 3.75],
    [5, 0.9, 7],
  ]);
});

test('offset starts where the strip before was placed, on all three axes', () => {
  const strips = [
    { clip: 'climb', root: 'offset' },
    { clip: 'run', start: 0.5, root: 'offset' },
    { clip: 'walk', start: 3, root: 'offset' },
  ];
  expect(hipsAt([{ strips }], [0.5, 0.75, 1.5, 3.5])).toEqual([
    [0, 1.25, 0.5],
    [0, 1.3125, 1.125],
    [0, 1.25, 4.5],
    [0, 1.25, 9.5],
  ]);
});

describe('where the character starts', () => {
  // The run begins at x 5, z 5, and goes along z at 4 m/s.
  const groundAt = (layers, times) => hipsAt(layers, times).map(([x, , z]) => [x, z]);
  const rising = [
    [0, 0],
    [0.5, 1],
  ];

  test.each([
    ['follow', 6],
    ['offset', 7],
    ['authored', 7],
    ['inPlace', 5],
  ])('is where a first %s strip begins, however it comes in', (root, zAtFullWeight) => {
    const strip = { clip: 'run', root };
    const there = [
      [5, 5],
      [5, zAtFullWeight],
    ];
    expect(groundAt([{ strips: [{ ...strip, fadeIn: 0.5 }] }], [0, 0.5])).toEqual(there);
    expect(groundAt([{ strips: [strip], weight: rising }], [0, 0.5])).toEqual(there);
    expect(groundAt([{ strips: [{ ...strip, start: 2, fadeIn: 0.5 }] }], [0, 2.5])).toEqual(there);
    expect(groundAt([{ strips: [{ ...strip, start: 2 }] }], [1, 2])).toEqual([there[0], there[0]]);
  });

  test('is where an authored strip has got to when its layer first has weight', () => {
    const weight = rising.map(([time, value]) => [time + 1, value]);
    expect(groundAt([{ strips: [{ clip: 'run', root: 'authored' }], weight }], [0, 1.5])).toEqual([
      [5, 9],
      [5, 11],
    ]);
  });

  test('is mixed with the rest pose’s spot under a weight that never rises', () => {
    expect(groundAt([{ strips: [{ clip: 'run' }], weight: 0.5 }], [0])).toEqual([[2.5, 2.5]]);
  });

  test.each([
    ['follow', 0],
    ['follow', 1],
    ['offset', 1],
  ])('does not depend on a first %s cue at %d s, which goes on from there', (root, time) => {
    const layer = { cues: [{ event: 1, clip: 'run', root }], events: [{ time, event: 1 }] };
    expect(groundAt([layer], [0, time, time + 1])).toEqual([
      [0, 0],
      [0, 0],
      [0, 4],
    ]);
  });

  test('an offset strip goes on from the character, after a fade or on a layer of its own', () => {
    const run = { clip: 'run', root: 'offset', start: 2 };
    const walk = { clip: 'walk', root: 'authored', fadeOut: 0.5 };
    expect(zAt([walk, run], [1.9, 2, 3])).toEqual([1.5, 1.5, 5.5]);
    expect(groundAt([{ strips: [{ clip: 'walk' }] }, { strips: [run] }], [2])).toEqual([[0, 2]]);
  });
});

describe('inPlace', () => {
  test('removes travel, and keeps sway and height', () => {
    const strips = [{ clip: 'swaying', root: 'inPlace', loop: 2 }];
    expect(hipsAt([{ strips }], [0.25, 1.75, 2])).toEqual([
      [0.1, 0.95, 0],
      [-0.1, 0.95, 0],
      [0, 1, 0],
    ]);
  });

  test('removes a walk around a circle, though it ends where it began', () => {
    const keys = Array.from({ length: 301 }, (_, n) => {
      const angle = (n * Math.PI) / 150;
      return [n / 30, [2 - 2 * Math.cos(angle), 1, 2 * Math.sin(angle)]];
    });
    const circle = { circle: buildClip(rig, { 'hips.position': keys }) };
    for (const [x, , z] of hipsAt(
      [{ strips: [{ clip: 'circle', root: 'inPlace' }] }],
      [1, 2.5, 5, 9],
      rig,
      circle,
    )) {
      expect(Math.hypot(x, z)).toBeLessThan(0.1);
    }
  });
});

describe('matchHeading', () => {
  test('adds turns up over loops', () => {
    const { at } = play(rig, clips, [
      { strips: [{ clip: 'corner', matchHeading: true, loop: 4 }] },
    ]);
    expect([1, 2, 3, 4].map((time) => round(at(time).position('hips')))).toEqual([
      [0, 1, 1],
      [1, 1, 1],
      [1, 1, 0],
      [0, 1, 0],
    ]);
    expect(degreesBetween(at(1.5).rotation('hips'), turn('y', 135))).toBeLessThan(1e-3);
  });

  /** A second's walk along z at 2 m/s, whose hips swing 10° each way about `slant`. */
  const stride = ({ slant = 0, frames = 30, metres = 2, turning = 0 }) => {
    const keys = (value) => Array.from({ length: frames + 1 }, (_, n) => [n / 30, value(n / 30)]);
    const swing = (t) => Math.sin(1 + 2 * Math.PI * t);
    return buildClip(rig, {
      'hips.position': keys((t) => [0, 1, metres * t]),
      'hips.rotation': keys((t) => turn('y', slant + 10 * swing(t) + turning * t)),
      'leftUpperLeg.rotation': keys((t) => turn('x', 30 * swing(t))),
    });
  };
  const degreesTravelled = (from, strips, start, end) => {
    const [a, b] = hipsAt([{ strips }], [start, end], rig, from);
    return (Math.atan2(b[0] - a[0], b[2] - a[2]) * 180) / Math.PI;
  };

  test.each([
    ['swing', {}, {}],
    ['swing about a slant', { slant: 8 }, {}],
    ['lack their last frame', { frames: 29 }, {}],
    ['are cut in mid-swing', { frames: 90 }, { in: 0.2, out: 1.6 }],
  ])('keeps a straight walk straight, though its hips %s', (_, shape, trim) => {
    const walk = { clip: 'walk', matchHeading: true, loop: 20, ...trim };
    expect(degreesTravelled({ walk: stride(shape) }, [walk], 10, 15)).toBeCloseTo(0, 2);
  });

  test('goes straight on after a cycle in place, wherever its hips were', () => {
    const from = { idle: stride({ slant: -25, metres: 0 }), walk: stride({}) };
    const strips = [{ clip: 'idle' }, { clip: 'walk', start: 0.6, matchHeading: true }];
    expect(degreesTravelled(from, strips, 1.1, 1.5)).toBeCloseTo(0, 2);
  });

  test('adds up a turn that is smaller than the swing of the hips', () => {
    const strips = [{ clip: 'walk', matchHeading: true, loop: 5 }];
    const inPass = (n) => degreesTravelled({ walk: stride({ turning: 6 }) }, strips, n, n + 1);
    expect(inPass(4) - inPass(0)).toBeCloseTo(24, 1);
  });

  test('turns a strip to the way the character faces', () => {
    const strips = [{ clip: 'corner' }, { clip: 'sideways', start: 1, matchHeading: true }];
    const end = play(rig, clips, [{ strips }]).at(2);
    expect(round(end.position('hips'))).toEqual([1, 1, 1]);
    expect(degreesBetween(end.rotation('hips'), turn('y', 90))).toBeLessThan(1e-3);
  });
});

describe('other rigs', () => {
  test('travel stays on a root bone, under a parent that is scaled and turned', () => {
    const rooted = buildRig([
      ['armature', null, [0, 0, 0]],
      ['root', 'armature', [0, 0, 0]],
      ['hips', 'root', [0, 0, 100]],
    ]);
    Object.assign(rooted.nodes[0], { scale: [0.01, 0.01, 0.01], rotation: turn('x', -90) });
    const roll = buildClip(rooted, {
      'root.position': [
        [0, [0, 0, 0]],
        [1, [0, -200, 0]],
      ],
    });
    const shot = play(rooted, { roll }, [{ strips: [{ clip: 'roll', loop: 2 }] }]).at(1.5);
    expect([round(shot.position('root')), round(shot.position('hips'))]).toEqual([
      [0, 0, 3],
      [0, 1, 3],
    ]);
  });

  test('feet that hang outside the hips travel with them', () => {
    const loose = buildRig([
      ['hips', null, [0, 1, 0]],
      ['leftFoot', null, [0.1, 0, 0]],
    ]);
    const walk = buildClip(loose, {
      'hips.position': [
        [0, [0, 1, 0]],
        [1, [0, 1, 2]],
      ],
      'leftFoot.position': [
        [0, [0.1, 0, 0]],
        [0.5, [0.1, 0, 0]],
        [1, [0.1, 0, 2]],
      ],
    });
    const shot = play(loose, { walk }, [{ strips: [{ clip: 'walk', loop: 2 }] }]).at(1.5);
    expect([round(shot.position('hips')), round(shot.position('leftFoot'))]).toEqual([
      [0, 1, 3],
      [0.1, 0, 2],
    ]);
  });

  test('with no hips, the topmost translated bone is the root and lesser ones play as authored', () => {
    const cart = buildRig([
      ['body', null, [0, 0, 0]],
      ['piston', 'body', [0, 1, 0]],
    ]);
    const both = {
      roll: buildClip(cart, {
        'body.position': [
          [0, [0, 0, 0]],
          [1, [0, 0, 2]],
        ],
      }),
      pump: buildClip(cart, {
        'piston.position': [
          [0, [0, 1, 0]],
          [1, [1, 1, 0]],
        ],
      }),
    };
    const shot = play(cart, both, [
      { strips: [{ clip: 'roll', loop: 2 }] },
      { strips: [{ clip: 'pump', loop: 2 }] },
    ]).at(1.5);
    expect([round(shot.position('body')), round(shot.position('piston'))]).toEqual([
      [0, 0, 3],
      [0.5, 1, 3],
    ]);

    // In reverse too, an additive strip is measured from its `in`, and not from where it begins.
    const { at } = play(cart, both, [
      { mode: 'additive', strips: [{ clip: 'pump', in: 0.25, reverse: true }] },
    ]);
    expect([0, 0.75].map((time) => round(at(time).position('piston'))[0])).toEqual([0.75, 0]);
  });
});
