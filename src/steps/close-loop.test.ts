import { expect, test } from 'vitest';
import { withStep } from '../runtime/evaluator';
import { buildClip, buildRig, humanoidRows, nodeNamed, turn } from '../testing/build';
import { play, snapshotAt } from '../testing/play';
import { closeLoop } from './close-loop';

test('a closed loop meets halfway in pose and in speed, and keeps the travel and the middle', () => {
  const rig = buildRig(humanoidRows());
  const times = Array.from({ length: 201 }, (_, i) => i / 100);
  const recording = buildClip(rig, {
    'hips.position': times.map((t) => [t, [0, 1 + 0.05 * t, 0]]),
    'head.rotation': times.map((t) => [t, turn('y', 5 * t * t)]),
  });
  const travel = (pose, seconds) => {
    pose.positions[3 * nodeNamed(rig, 'hips') + 2] += 1.5 * seconds;
  };
  const looped = withStep(play(rig, {}, []).evaluator, closeLoop(rig, recording, 10, travel));
  const hips = (seconds) => snapshotAt(looped, 10 + seconds).position('hips');
  const head = (seconds) => snapshotAt(looped, 10 + seconds).angle('head');

  expect(hips(0)).toEqual([0, 1.05, 0].map((metres) => expect.closeTo(metres, 5)));
  expect(hips(2)).toEqual([0, 1.05, 3].map((metres) => expect.closeTo(metres, 5)));
  expect([head(0), head(1), head(2)]).toEqual([10, 5, 10].map((d) => expect.closeTo(d, 3)));
  expect(head(0.01) - head(0)).toBeCloseTo(head(2) - head(1.99), 1);
});
