import { Matrix4 } from 'three';
import { expect, it } from 'vitest';
import { createNode, createRig } from '../../rig/rig';
import { createWorld, worldPosition } from '../../rig/world';
import { turn } from '../../testing/build';
import { rounded } from '../../testing/read-scene';
import { restInBindPose } from './bind-pose';

it('keeps the reflection of a limb that Blender bound without it', () => {
  // A half turn about X and a scale of -1 make a mirror across X. The knee was saved bent.
  const saved = createRig([
    createNode('hips', -1, { position: [0, 1, 0] }),
    createNode('thigh', 0, {
      position: [-0.1, 0, 0],
      rotation: turn('x', 180),
      scale: [-1, -1, -1],
    }),
    createNode('shin', 1, { position: [0, -0.5, 0], rotation: turn('x', 90) }),
    createNode('foot', 2, { position: [0, -0.4, 0] }),
  ]);
  const upturned = (y: number) => new Matrix4().makeRotationX(Math.PI).setPosition(-0.1, y, 0);
  const binds = [new Matrix4().setPosition(0, 1, 0), ...[1, 1.5, 1.9].map(upturned)];
  const world = createWorld(restInBindPose(saved, new Map(binds.entries())));
  expect(rounded(worldPosition(world, 3).toArray())).toEqual([-0.1, 0.1, 0]);
});
