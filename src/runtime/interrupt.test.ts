import { expect, test } from 'vitest';
import { attempt } from '../base/interrupt';
import { createPose } from '../rig/pose';
import { castOf, stageCharacter } from '../testing/pins';
import { createEvaluator } from './evaluator';

const layers = [
  {
    strips: [
      { file: 'idle.vrma', plantFeet: true },
      { file: 'walk.vrma', start: 3, loop: 12 },
    ],
  },
  {
    sync: true,
    weight: [
      [5, 0],
      [12, 1],
    ],
    strips: [{ file: 'run.vrma', start: 4, loop: 15 }],
  },
];

test('a pose that is interrupted at every stopping point comes out bit for bit the same', async () => {
  const { evaluator } = await stageCharacter(
    castOf(
      {
        model: 'mannequin.vrm',
        layers,
        path: [
          [0, 0],
          [2, 2],
          [4, 0],
        ],
        pins: [{ bone: 'leftHand', start: 2, to: { bone: 'hips' } }],
        looks: [{ at: { character: 'Friend', bone: 'head' } }],
      },
      { name: 'Friend', model: 'mannequin.vrm', position: [1, 0, 3], layers },
    ),
  );
  const { compiled } = evaluator;
  const [whole, sliced] = [createEvaluator(compiled), createEvaluator(compiled)];
  const [wanted, pose] = [createPose(compiled.rig), createPose(compiled.rig)];
  for (const time of [9.3, 3.4, 6]) {
    whole.poseAt(wanted, time);
    let attempts = 1;
    while (
      !attempt(
        () => sliced.poseAt(pose, time),
        () => true,
      )
    )
      attempts++;
    expect(attempts).toBeGreaterThan(10);
    expect(pose).toEqual(wanted);
  }
});
