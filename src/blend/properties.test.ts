import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BLENDS, ROOT_MODES } from '../project/schema';
import { buildClip, buildRig, humanoidRows, nodeNamed, turn } from '../testing/build';
import { play } from '../testing/play';

const rig = buildRig(humanoidRows(), ['smile']);
const wander = (seed) =>
  buildClip(rig, {
    'hips.position': [0, 0.4, 1].map((t) => [t, [Math.sin(seed + t), 1 - t / 10, seed * t]]),
    'smile.morph': [
      [0, 0],
      [1, 1 / seed],
    ],
    ...Object.fromEntries(
      rig.nodes.map(({ name }, i) => [
        `${name}.rotation`,
        [0, 0.7, 1].map((t) => [t, turn('xyz'[(i + seed) % 3], 70 * Math.sin(seed * i + 3 * t))]),
      ]),
    ),
  });
const clips = { a: wander(1), b: wander(2), c: wander(3) };

const tenths = (min, max) => fc.integer({ min, max }).map((n) => n / 10);
const strip = fc.record(
  {
    clip: fc.constantFrom('a', 'b', 'c'),
    start: tenths(0, 30),
    in: tenths(0, 4),
    speed: tenths(5, 20),
    loop: fc.constantFrom(1, 1.5, 3, -1),
    clamp: fc.boolean(),
    reverse: fc.boolean(),
    matchHeading: fc.boolean(),
    fadeIn: tenths(0, 10),
    fadeOut: tenths(0, 10),
    weight: tenths(0, 10),
    blend: fc.constantFrom(...BLENDS),
    root: fc.constantFrom(...ROOT_MODES),
  },
  { requiredKeys: ['clip', 'start'] },
);
const layer = fc.record(
  {
    strips: fc.array(strip, { maxLength: 4 }),
    mode: fc.constantFrom('override', 'additive'),
    space: fc.constantFrom('local', 'model'),
    weight: fc.oneof(
      tenths(0, 10),
      fc.array(fc.tuple(tenths(0, 40), tenths(0, 10)), { minLength: 1, maxLength: 3 }),
    ),
    mask: fc.record({ list: fc.subarray(['hips', 'spine', 'leftUpperLeg']) }),
  },
  { requiredKeys: ['strips'] },
);
const layers = fc.array(layer, { minLength: 1, maxLength: 3 });
const time = fc.oneof(tenths(0, 60), fc.double({ min: 0, max: 6, noNaN: true }));
const SEEDED = { seed: 1, numRuns: 200 };

test('a pose is finite, and does not depend on which times were asked before it', () => {
  fc.assert(
    fc.property(layers, fc.array(time, { maxLength: 6 }), time, (stack, earlier, asked) => {
      const used = play(rig, clips, stack);
      for (const each of earlier) used.at(each);
      const { values } = used.at(asked).pose;
      expect(values.every(Number.isFinite)).toBe(true);
      expect(values).toEqual(play(rig, clips, stack).at(asked).pose.values);
    }),
    SEEDED,
  );
});

test('a layer or a strip of weight 0 changes nothing', () => {
  fc.assert(
    fc.property(layers, layer, time, (stack, extra, asked) => {
      const { values } = play(rig, clips, stack).at(asked).pose;
      expect(play(rig, clips, [...stack, { ...extra, weight: 0 }]).at(asked).pose.values).toEqual(
        values,
      );
      const strips = extra.strips.map((each) => ({ ...each, weight: 0 }));
      expect(play(rig, clips, [...stack, { ...extra, strips }]).at(asked).pose.values).toEqual(
        values,
      );
    }),
    SEEDED,
  );
});

test('with a follow root, the hips never cover the ground faster than the fastest clip', () => {
  // Each begins metres from the origin and from the others.
  const metresPerSecond = { a: 0, b: 1.5, c: 4 };
  const straight = Object.fromEntries(
    Object.entries(metresPerSecond).map(([name, speed], i) => [
      name,
      buildClip(rig, {
        'hips.position': [0, 1].map((t) => [
          t,
          [3 - 4 * i + 0.6 * speed * t, 1, 5 + 0.8 * speed * t],
        ]),
        'hips.rotation': [0, 1].map((t) => [t, turn('y', 50 * i + 20 * i * t)]),
      }),
    ]),
  );
  const events = fc.array(fc.record({ time: tenths(0, 40), event: fc.nat(1) }), { maxLength: 3 });
  const following = fc.tuple(layer, strip, events).map(([each, { start: _, ...cue }, fired]) => ({
    ...each,
    strips: each.strips.map((one) => ({ ...one, root: 'follow' })),
    cues: [{ ...cue, root: 'follow', event: 1 }],
    events: fired,
  }));
  fc.assert(
    fc.property(fc.array(following, { minLength: 1, maxLength: 3 }), (stack) => {
      const played = stack.flatMap(({ strips, cues }) => [...strips, ...cues]);
      const fastest = Math.max(
        ...played.map(({ clip, speed = 1 }) => metresPerSecond[clip] * speed),
      );
      const { at } = play(rig, straight, stack);
      const path = Array.from({ length: 181 }, (_, n) => at(n / 30).position('hips'));
      const speeds = path
        .slice(1)
        .map(([x, , z], n) => 30 * Math.hypot(x - path[n][0], z - path[n][2]));
      expect(Math.max(...speeds)).toBeLessThan(1.01 * fastest + 1e-3);
    }),
    { numRuns: 200 },
  );
}, 60_000);

test('a bone outside a mask is untouched', () => {
  const masked = ['leftUpperArm', 'leftLowerArm', 'leftHand'].map((name) => nodeNamed(rig, name));
  const outside = ({ rotations, positions, morphs }) => [
    ...rotations.filter((_, i) => !masked.includes(i >> 2)),
    ...positions,
    ...morphs,
  ];
  fc.assert(
    fc.property(layers, layer, time, (stack, extra, asked) => {
      const over = play(rig, clips, [...stack, { ...extra, mask: { list: ['leftUpperArm'] } }]);
      expect(outside(over.at(asked).pose)).toEqual(outside(play(rig, clips, stack).at(asked).pose));
    }),
    SEEDED,
  );
});
