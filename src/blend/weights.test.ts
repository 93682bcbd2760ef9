import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createPose } from '../rig/pose';
import { sampleBound } from '../rig/sample';
import { buildClip, buildRig, humanoidRows, nodeNamed, turn } from '../testing/build';
import { randomCues, randomEvents, tenths } from '../testing/cues';
import { play } from '../testing/play';
import { StripWeights } from './weights';

const rig = buildRig(humanoidRows());
const head = nodeNamed(rig, 'head');
const held = (value) => [0, 1].map((time) => [time, value]);

/**
 * Clips a, b and c each stretch the head by 1 along an axis of their own. Scales mix in a straight
 * line, so the mixer's pose shows each clip's weight. Clip d does not move the head.
 */
const AXES = { a: [2, 1, 1], b: [1, 2, 1], c: [1, 1, 2] };
const clips = {
  d: buildClip(rig, { 'spine.rotation': held(turn('x', 10)) }),
  ...Object.fromEntries(
    Object.entries(AXES).map(([name, scale]) => [
      name,
      buildClip(rig, { 'head.scale': held(scale), 'head.rotation': held(turn('x', 10)) }),
    ]),
  ),
};

const stretchOf = ({ scales }) => [0, 1, 2].map((axis) => scales[3 * head + axis] - 1);
const blenderOf = (layers) => play(rig, clips, layers).evaluator.blender;

/** The head's weights, by clip. */
function weightsOf(blender, time) {
  const sums = [0, 0, 0];
  for (const { strip, weight } of new StripWeights(blender.layers).at(time, head)) {
    const alone = createPose(rig);
    sampleBound(alone, strip.clip, 0);
    sums[stretchOf(alone).indexOf(1)] += weight;
  }
  return sums;
}

const near = (values) => values.map((value) => expect.closeTo(value, 9));

test('a window, a fade and a layer above multiply', () => {
  const layers = [
    { strips: [{ clip: 'a' }, { clip: 'b', start: 0.6 }] },
    { weight: 0.5, strips: [{ clip: 'c', start: 0.5, fadeIn: 0.4 }] },
  ];
  // At 0.7 s the window is a quarter through, and c has 0.5 × 0.5.
  expect(weightsOf(blenderOf(layers), 0.7)).toEqual(near([0.75 * 0.75, 0.25 * 0.75, 0.25]));
});

test('an additive strip takes nothing from those beneath', () => {
  const layers = [
    { strips: [{ clip: 'a' }] },
    { mode: 'additive', weight: 0.5, strips: [{ clip: 'b' }] },
  ];
  expect(weightsOf(blenderOf(layers), 0.5)).toEqual([1, 0.5, 0]);
});

/** An inertial pose switches at once, and is not a mix of its strips. */
const SETTINGS = {
  clip: fc.constantFrom('a', 'b', 'c', 'd'),
  speed: tenths(5, 20),
  loop: fc.constantFrom(1, 0.3, 2.5, -1),
  clamp: fc.boolean(),
  fadeIn: tenths(0, 8),
  fadeOut: tenths(0, 8),
  weight: tenths(0, 10),
  blend: fc.constantFrom('linear', 'ease', 'step'),
};
const layer = fc.record(
  {
    strips: fc.array(fc.record({ ...SETTINGS, start: tenths(0, 30) }), { maxLength: 5 }),
    cues: randomCues(SETTINGS),
    events: randomEvents(4),
    weight: fc.oneof(
      tenths(0, 10),
      fc.array(fc.tuple(tenths(0, 40), tenths(0, 10)), { minLength: 1, maxLength: 3 }),
    ),
    mask: fc.constantFrom({ list: ['leftUpperLeg'] }, { weights: { spine: 0.4 } }),
  },
  { requiredKeys: ['strips', 'cues'] },
);

test('the weights are those by which the mixer mixes', () => {
  const time = fc.oneof(tenths(0, 50), fc.double({ min: 0, max: 5, noNaN: true }));
  const layers = fc.array(layer, { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(layers, fc.array(time, { minLength: 8, maxLength: 8 }), (layers, times) => {
      const blender = blenderOf(layers);
      const pose = createPose(rig);
      for (const time of times) {
        blender.poseAt(pose, time);
        const mixed = stretchOf(pose);
        // A window ends within a microsecond of its time.
        expect(weightsOf(blender, time)).toEqual(mixed.map((weight) => expect.closeTo(weight, 4)));
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});
