import { describe, expect, it } from 'vitest';
import { buildClip, buildRig, humanoidRows, turn } from '../../testing/build';
import { projectOf } from '../../testing/library';
import { play } from '../../testing/play';
import { saveProject } from '../save';

const rig = buildRig(humanoidRows());
const ARM = 'leftUpperArm';
const LEG = 'leftUpperLeg';

/** Rotates the arm and the leg at a constant speed. */
const sweep = (from, to, seconds = 1) =>
  buildClip(
    rig,
    Object.fromEntries(
      [ARM, LEG].map((bone) => [
        `${bone}.rotation`,
        [
          [0, turn('z', from)],
          [seconds, turn('z', to)],
        ],
      ]),
    ),
  );
const clips = {
  idle: sweep(0, 20, 2),
  at10: sweep(10, 10),
  at50: sweep(50, 50),
  at90: sweep(90, 90),
  rise: sweep(0, 100),
  legOnly: buildClip(rig, { [`${LEG}.rotation`]: [[0, turn('z', 70)]] }),
  walk: buildClip(rig, {
    'hips.position': [
      [0, [0, 1, 0]],
      [1, [0, 1, 2]],
    ],
  }),
};

const BASE = { strips: [{ clip: 'at10', loop: -1 }] };
const eventsOf = (pairs) => pairs.map(([time, event]) => ({ time, event }));
/** Plays cues, numbered from 1, over a base that holds everything at 10°. */
function over(cues, events, more = {}) {
  const layer = {
    cues: cues.map((cue, i) => ({ event: i + 1, ...cue })),
    events: eventsOf(events),
    ...more,
  };
  return play(rig, clips, [BASE, layer]);
}
function expectArm({ at }, degreesByTime) {
  for (const [time, degrees] of degreesByTime) {
    expect(at(time).angle(ARM), `at ${time} s`).toBeCloseTo(degrees, 3);
  }
}

describe('a cue', () => {
  it('fades in at its event, and fades out at its end', () => {
    const played = over([{ clip: 'at50', fadeIn: 0.2, fadeOut: 0.4 }], [[1, 1]]);
    expectArm(played, [
      [1, 10],
      [1.1, 30],
      [1.5, 50],
      [1.8, 30],
      [2, 10],
      [9, 10],
    ]);
    expect(played.evaluator.durationSeconds).toBe(2);
  });

  it('plays alone as a strip does, even where its fades overlap', () => {
    const settings = { clip: 'rise', fadeIn: 0.8, fadeOut: 0.6, weight: 0.9, speed: 1.25 };
    const cue = over([settings], [[1, 1]]);
    const strip = play(rig, clips, [BASE, { strips: [{ ...settings, start: 1 }] }]);
    for (let time = 0.9; time < 2; time += 0.05) {
      expect(cue.at(time).angle(ARM)).toBeCloseTo(strip.at(time).angle(ARM), 4);
    }
  });

  it('blends from the pose in mid-blend, and the interrupted cue never returns', () => {
    const cues = [
      { clip: 'at90', fadeIn: 0.8, loop: -1 },
      { clip: 'at50', fadeIn: 0.2, speed: 4 },
    ];
    // At 0.5 the first has reached 10 + 80 × 0.5 / 0.8 = 60, and the second is half in.
    expectArm(
      over(cues, [
        [0, 1],
        [0.4, 2],
      ]),
      [
        [0.4, 50],
        [0.5, 55],
        [0.6, 50],
        [0.7, 10],
      ],
    );
  });

  it('goes on fading out under one that interrupts it', () => {
    const cues = [
      { clip: 'at90', fadeOut: 0.4 },
      { clip: 'at10', fadeIn: 0.2 },
    ];
    expectArm(
      over(cues, [
        [0, 1],
        [0.8, 2],
      ]),
      [
        [0.8, 50],
        [0.9, 20],
        [1, 10],
      ],
    );
  });

  it('holds its last pose if it ends under one that is fading in', () => {
    const cues = [{ clip: 'rise' }, { clip: 'at50', fadeIn: 0.4 }];
    expectArm(
      over(cues, [
        [0, 1],
        [0.9, 2],
      ]),
      [
        [0.9, 90],
        [1.1, 75],
        [1.3, 50],
      ],
    );
  });

  it('restarts when it is fired again', () => {
    expectArm(
      over(
        [{ clip: 'rise' }],
        [
          [0, 1],
          [0.6, 1],
        ],
      ),
      [
        [0.5, 50],
        [0.7, 10],
        [1.6, 100],
      ],
    );
  });

  it("plays over its layer's strips, which still move the bones that it does not key", () => {
    const strips = [{ clip: 'at50', loop: 3 }];
    const played = over([{ clip: 'legOnly', fadeIn: 0.2 }], [[1, 1]], { strips });
    expectArm(played, [
      [1.5, 50],
      [2.5, 50],
    ]);
    expect([1.1, 1.5, 2.5].map((time) => Math.round(played.at(time).angle(LEG)))).toEqual([
      60, 70, 50,
    ]);
  });

  it("continues the character's travel from where it stands", () => {
    const { at } = over(
      [{ clip: 'walk' }],
      [
        [1, 1],
        [3, 1],
        [3.5, 1],
      ],
    );
    for (const [time, metres] of [
      [2.5, 2],
      [3.5, 3],
      [9, 5],
    ]) {
      expect(at(time).position('hips')[2]).toBeCloseTo(metres, 5);
    }
  });
});

describe('next', () => {
  const chain = [
    { clip: 'at90', fadeOut: 0.5, next: 2 },
    { clip: 'at50', fadeIn: 0.2 },
    { clip: 'rise' },
  ];

  it('starts its fade in before the current cue ends, in place of the fade out', () => {
    const played = over(chain, [[0, 1]]);
    expectArm(played, [
      [0.8, 90],
      [0.9, 70],
      [1.8, 50],
      [1.9, 10],
    ]);
    expect(played.evaluator.durationSeconds).toBeCloseTo(1.8);
  });

  it('waits a frame if its fade is longer than the current cue', () => {
    const played = over([chain[0], { clip: 'at50', fadeIn: 2, loop: 3 }], [[0, 1]]);
    expectArm(played, [
      [1 / 30, 90],
      [1 + 1 / 30, 70],
    ]);
  });

  it('loses to an event at the same time, and of two events the later in the file wins', () => {
    const slow = [chain[0], chain[1], { clip: 'at10', fadeIn: 0.2 }];
    expectArm(
      over(slow, [
        [0, 1],
        [0.8, 3],
      ]),
      [
        [0.9, 50],
        [1.5, 10],
      ],
    );
    expectArm(
      over(chain, [
        [1, 3],
        [1, 1],
      ]),
      [[1.5, 90]],
    );
    expectArm(
      over(chain, [
        [1, 1],
        [1, 3],
      ]),
      [[1.5, 50]],
    );
  });

  it('may cycle for ever, which counts once towards the length', () => {
    const played = over(
      [
        { clip: 'at90', next: 2 },
        { clip: 'at50', next: 1 },
      ],
      [[1, 1]],
    );
    expectArm(played, [
      [1.5, 90],
      [2.5, 50],
      [7001.5, 90],
    ]);
    expect(played.evaluator.compiled).toMatchObject({ durationSeconds: 3, cycles: true });
  });
});

describe('event 0', () => {
  const looping = [{ clip: 'rise', loop: -1, fadeOut: 0.2 }];

  it('lets a looping cue finish its cycle', () => {
    expectArm(
      over(looping, [
        [0, 1],
        [2.3, 0],
      ]),
      [
        [2.5, 50],
        [2.9, 50],
        [3, 10],
        [3.5, 10],
      ],
    );
  });

  it('gives the whole fade even at the end of a cycle', () => {
    expectArm(
      over(looping, [
        [0, 1],
        [2.9, 0],
      ]),
      [
        [2.9, 90],
        [3, 55],
        [3.1, 10],
      ],
    );
  });

  it('releases a clamp', () => {
    const played = over(
      [{ clip: 'rise', clamp: true, fadeOut: 0.2 }],
      [
        [0, 1],
        [5, 0],
      ],
    );
    expectArm(played, [
      [4, 100],
      [5.1, 55],
      [5.2, 10],
    ]);
  });

  it('cancels next, and so ends a cycle', () => {
    const played = over(
      [{ clip: 'at90', fadeOut: 0.2, next: 1 }],
      [
        [0, 1],
        [2.5, 0],
      ],
    );
    expectArm(played, [
      [1.9, 90],
      [2.9, 50],
      [3.5, 10],
    ]);
    expect(played.evaluator.compiled).toMatchObject({ durationSeconds: 3, cycles: false });
  });
});

it('returns upper and lower body, five frames apart, to the same frame of the idle', () => {
  const idle = { strips: [{ clip: 'idle', loop: -1 }] };
  const part = (mask, time) => ({
    mask,
    cues: [{ event: 1, clip: 'at90', fadeIn: 0.2, fadeOut: 0.2 }],
    events: [{ time, event: 1 }],
  });
  const upper = part({ list: ['spine'] }, 0.5);
  const lower = part({ list: ['hips'], notlist: ['spine'] }, 0.5 + 5 / 30);
  const both = play(rig, clips, [idle, upper, lower]);
  const alone = play(rig, clips, [idle]);
  expect(both.at(1.5).angle(ARM)).toBeCloseTo(15);
  expect(both.at(1.5).angle(LEG)).toBeGreaterThan(70);
  for (let frame = 50; frame <= 150; frame++) {
    expect(both.at(frame / 30).pose.values).toEqual(alone.at(frame / 30).pose.values);
  }
});

describe('cues in a project file', () => {
  it('an event or a next with no cue warns, and does nothing', () => {
    const played = over(
      [{ clip: 'at50', next: 9 }],
      [
        [0, 1],
        [0.5, 7],
        [0.6, 7],
      ],
      { name: 'Arms' },
    );
    expectArm(played, [
      [0.8, 50],
      [1.1, 10],
    ]);
    expect(played.evaluator.warnings.map(({ message }) => message)).toEqual([
      'Layer "Arms": Cue 1 names event 9 as its next, but no cue has that event.',
      'Layer "Arms": Event 7 at 0.5 s has no cue, so it does nothing.',
    ]);
  });

  it.each([
    [[{ event: 1 }, { event: 1 }], 'cues[1]: another cue already has event 1'],
    [[{ event: 0 }], 'cues[0].event cannot be 0'],
    [[{ event: 1, nxet: 2 }], 'Did you mean "next"?'],
    [[{ event: 1, start: 2 }], 'Unknown key "start"'],
    [[{ event: 1, in: 2, out: 1 }], '"out" (1) must be after "in" (2)'],
  ])('%j is refused', (cues, message) => {
    expect(() => projectOf('model', [{ cues }])).toThrow(message);
  });

  it('they are saved unchanged', () => {
    const layer = {
      strips: [],
      cues: [{ event: 1, key: '1', file: 'wave.vrma', fadeIn: 0.2, next: 1 }],
      events: [{ time: 0, event: 1 }],
    };
    expect(saveProject(projectOf('model', [layer], { kasane: 2 })).characters[0].layers).toEqual([
      layer,
    ]);
  });
});
