import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { createPose } from '../rig/pose';
import { createWorld, worldPosition } from '../rig/world';
import { buildRig, degreesBetween } from '../testing/build';
import { solveTwoBone } from './two-bone';

/** Bones of 0.3 m and 0.4 m along X, with a twist bone in the first. */
const rig = buildRig([
  ['shoulder', null, [0, 0, 0]],
  ['twist', 'shoulder', [0.1, 0, 0]],
  ['elbow', 'twist', [0.2, 0, 0]],
  ['wrist', 'elbow', [0.4, 0, 0]],
]);
const chain = { start: 0, middle: 2, end: 3, hinge: [0, 0, 1] };

function reachFor(x, y, z) {
  const pose = createPose(rig);
  solveTwoBone(pose, rig, createWorld(rig, pose), chain, new Vector3(x, y, z));
  const world = createWorld(rig, pose);
  return {
    bend: degreesBetween(pose.rotations.subarray(8, 12)),
    elbow: worldPosition(world, 2).toArray(),
    wrist: worldPosition(world, 3).toArray(),
  };
}

const near = (values) => values.map((value) => expect.closeTo(value, 6));

test('a target 0.5 m away makes a 3-4-5 triangle, bent about the hinge', () => {
  const { bend, elbow, wrist } = reachFor(0.5, 0, 0);
  expect(bend).toBeCloseTo(90, 4);
  expect(elbow).toEqual(near([0.18, -0.24, 0]));
  expect(wrist).toEqual(near([0.5, 0, 0]));
});

test('reaches a target outside the plane of the hinge', () => {
  expect(reachFor(0.2, -0.3, 0.4).wrist).toEqual(near([0.2, -0.3, 0.4]));
});

test('points at a target that is too far or too near, without stretching', () => {
  expect(reachFor(0, 2, 0).wrist).toEqual(near([0, 0.7, 0]));
  expect(reachFor(0, 0.01, 0).wrist).toEqual(near([0, 0.1, 0]));
});
