import { describe, expect, it } from 'vitest';
import { createPose } from '../rig/pose';
import { createWorld, worldPosition } from '../rig/world';
import { createEvaluator } from '../runtime/evaluator';
import { hasCorpus } from '../testing/corpus';
import { GODETTE, IDLE, LIBRARY, MeasuredPlay, playOn } from '../testing/fitting';
import type { LayersFile } from '../testing/library';
import { posingLegs } from './step';

const ARMS = { list: ['leftShoulder', 'rightShoulder'] };

/** The same fitted clips, blended with nothing after the blend. */
function blendOnly({ evaluator, judge }: MeasuredPlay): MeasuredPlay {
  const layers = evaluator.compiled.layers.map((layer) => ({
    ...layer,
    strips: layer.strips.map((strip) => ({ ...strip, clip: { ...strip.clip, isFitted: false } })),
  }));
  return new MeasuredPlay(createEvaluator({ ...evaluator.compiled, layers }), judge);
}

describe.skipIf(!hasCorpus)('fitting after the blend', () => {
  const overSitting: LayersFile = [
    { strips: [{ file: LIBRARY, clip: 'Sitting_Idle_Loop' }] },
    {
      mask: ARMS,
      weight: [
        [0, 0],
        [2, 1],
      ],
      strips: [{ file: 'motions/fbx/pab_crossarms.fbx', in: 2, out: 4 }],
    },
  ];

  it('keeps arms that a layer fades in out of the body', async () => {
    const played = await playOn('stout', overSitting);
    expect(blendOnly(played).shareInside()).toBeGreaterThan(0.02);
    expect(played.shareInside()).toBeLessThan(0.005);
  });

  it('keeps a body above the floor in a window between lying and standing', async () => {
    const lying = { file: LIBRARY, clip: 'Death01', in: 2.3, speed: 0.05 };
    const played = await playOn('bigHeaded', [
      { strips: [lying, { file: LIBRARY, clip: 'Idle_Loop', start: 0.5, out: 1.5 }] },
    ]);
    expect(Math.min(...blendOnly(played).lowest())).toBeLessThan(-0.04);
    expect(Math.min(...played.lowest())).toBeGreaterThan(-0.02);
  });

  it('keeps a body above the floor as its only clip fades in from the rest pose', async () => {
    const kneeling = { file: LIBRARY, clip: 'Fixing_Kneeling', in: 2, out: 3.5, fadeIn: 1 };
    const played = await playOn(GODETTE, [{ strips: [kneeling] }]);
    expect(Math.min(...blendOnly(played).lowest())).toBeLessThan(-0.1);
    expect(Math.min(...played.lowest())).toBeGreaterThan(-0.04);
  });

  it('gives the same pose whatever was asked for before', async () => {
    const played = await playOn(GODETTE, overSitting);
    const fresh = createEvaluator(played.evaluator.compiled);
    const pose = played.poseAt(0);
    for (const time of [1.93, 0.02, 1.5]) {
      fresh.poseAt(pose, time);
      expect(pose.values).toEqual(played.poseAt(time).values);
    }
  });

  it('gives planting the legs that it will show, without fitting the arms', async () => {
    const { evaluator } = await playOn(GODETTE, [
      { strips: [{ file: LIBRARY, clip: 'Fixing_Kneeling', in: 2, out: 3.5, fadeIn: 1 }] },
    ]);
    const { rig, blendAt, steps } = evaluator;
    const [whole, quick] = [blendAt, posingLegs(steps)].map((poseAt) => {
      const pose = createPose(rig);
      poseAt(pose, 0.52);
      return worldPosition(createWorld(rig, pose), rig.roles.rightFoot);
    });
    expect(quick.distanceTo(whole)).toBeLessThan(1e-6);
  });

  it('leaves a strip as it is, away from its windows', async () => {
    const walk = { file: LIBRARY, clip: 'Walk_Loop', loop: 3 };
    const played = await playOn(GODETTE, [{ strips: [walk, { ...IDLE, start: 3.5, out: 1 }] }]);
    const alone = await playOn(GODETTE, [{ strips: [walk] }]);
    expect(played.poseAt(1).values).toEqual(alone.poseAt(1).values);
  });
});
