import fc from 'fast-check';
import { Euler, Quaternion } from 'three';
import { expect, it } from 'vitest';
import type { Ik } from '../../rig/mmd/types';
import { createPose } from '../../rig/pose';
import { createWorld, worldPosition } from '../../rig/world';
import { buildRig, degreesBetween } from '../../testing/build';
import { createFrames } from './frames';
import { createChain, solveChain } from './ik';

const rig = buildRig([
  ['hips', null, [0, 10, 0]],
  ['thigh', 'hips', [1, -1, 0]],
  ['knee', 'thigh', [0.1, -4, 0.2]],
  ['ankle', 'knee', [0, -4, -0.3]],
  ['goal', null, [1, 1, 0]],
  ['tail', 'hips', [0, 0, -1]],
]);
const [HIPS, THIGH, KNEE, ANKLE, GOAL, TAIL] = rig.nodes.keys();
const LEG: Ik = {
  effector: ANKLE,
  iterations: 40,
  stepRadians: 2,
  links: [{ node: KNEE, limits: { min: [0.01, 0, 0], max: [Math.PI, 0, 0] } }, { node: THIGH }],
};

const within = (most: number) =>
  fc.integer({ min: -1000, max: 1000 }).map((n) => (most * n) / 1000);
const triple = (most: number) => fc.tuple(within(most), within(most), within(most));

it("solves a leg in its thigh's space as it does any other chain", () => {
  const start = fc.tuple(triple(1), triple(1), triple(0.5));
  const property = fc.property(start, triple(6), fc.constantFrom(0.1, 2), (turns, at, step) => {
    const chain = createChain(rig, GOAL, { ...LEG, stepRadians: step });
    expect(chain.leg).toBeDefined();
    const [quick, general] = [chain, { ...chain, leg: undefined }].map((each) => {
      const pose = createPose(rig);
      for (const [i, node] of [HIPS, THIGH, KNEE].entries())
        new Quaternion().setFromEuler(new Euler(...turns[i])).toArray(pose.rotations, 4 * node);
      pose.positions.set(at, 3 * GOAL);
      solveChain(pose, each, createFrames(rig));
      return pose.rotations;
    });
    for (const o of [4 * THIGH, 4 * KNEE])
      expect(degreesBetween(quick.subarray(o), general.subarray(o))).toBeLessThan(0.001);
  });
  fc.assert(property, { numRuns: 500, seed: 1 });
});

it('turns a link that does not carry the effector by the angle that it sees', () => {
  // From the tail, at (0, 10, -1), the ankle is along (1.1, -9, 0.9) and the goal along (9, 1.1, 0).
  const pose = createPose(rig);
  pose.positions.set([9, 11.1, -1], 3 * GOAL);
  const ik: Ik = { ...LEG, iterations: 1, links: [{ node: TAIL }] };
  solveChain(pose, createChain(rig, GOAL, ik), createFrames(rig));
  expect(degreesBetween(pose.rotations.subarray(4 * TAIL), [0, 0, 0, 1])).toBeCloseTo(90);
  expect(worldPosition(createWorld(rig, pose), ANKLE).y).toBeCloseTo(1);
});
