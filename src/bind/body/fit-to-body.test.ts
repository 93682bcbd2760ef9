import { describe, expect, it } from 'vitest';
import { hasCorpus } from '../../testing/corpus';
import {
  AIM,
  CLAP,
  GENE,
  GODETTE,
  IDLE,
  LIBRARY,
  type Motion,
  playOn,
} from '../../testing/fitting';

const LOOPS = 'models/cool-loops/cool_loops.vrm';
const MANNEQUIN = 'models/mannequin-ue-names/human-male.glb';
const WALK = { file: 'motions/bvh/cmu_12_01_walk.bvh' };
const CROSSED = { file: 'motions/fbx/pab_crossarms.fbx' };
const fromLibrary = (clip: string): Motion => ({ file: LIBRARY, clip });

const both = (model: string, motion: Motion) =>
  Promise.all(
    [false, true].map((fitBody) => playOn(model, [{ strips: [{ ...motion, fitBody }] }])),
  );

describe.skipIf(!hasCorpus)('fitBody, judged on the skinned mesh', () => {
  it.each([
    [GODETTE, IDLE],
    [GODETTE, WALK],
    ['narrowShouldered', WALK],
    ['stout', WALK],
  ])('takes the arms of %s out of the body, with no jolt', async (model, motion) => {
    const [plain, fitted] = await both(model, motion);
    expect(plain.shareInside()).toBeGreaterThan(0.03);
    expect(fitted.shareInside()).toBeLessThan(0.03);
    expect(fitted.joltOver(plain)).toBeLessThan(1);
  });

  it.each([GODETTE, 'stout'])(
    'leaves a third of the overlap of crossed arms on %s',
    async (model) => {
      const [plain, fitted] = await both(model, CROSSED);
      expect(fitted.shareInside()).toBeLessThan(plain.shareInside() / 3);
      expect(fitted.joltOver(plain)).toBeLessThan(1);
    },
  );

  it.each([GENE, LOOPS, 'narrowShouldered'])('closes a grip and a clap on %s', async (model) => {
    const source = await playOn(LIBRARY, [{ strips: [AIM] }]);
    for (const motion of [AIM, CLAP]) {
      const [plain, fitted] = await both(model, motion);
      expect(plain.wristsApart() < 0 || plain.handGap() > 0.1).toBe(true);
      expect(fitted.handGap()).toBeLessThan(source.handGap() + 0.02);
      expect(fitted.wristsApart()).toBeGreaterThan(0);
      expect(fitted.joltOver(plain)).toBeLessThan(1);
    }
  });

  it.each([
    [GODETTE, 'Roll_RM'],
    [LOOPS, 'Fixing_Kneeling'],
    ['bigHeaded', 'Death01'],
  ])('keeps %s above the floor in %s, and on it', async (model, clip) => {
    const source = await playOn(LIBRARY, [{ strips: [fromLibrary(clip)] }]);
    const [plain, fitted] = await both(model, fromLibrary(clip));
    const [there, before, after] = [source, plain, fitted].map((each) => each.lowest());
    const sunk = (heights: number[]): number =>
      Math.max(...heights.map((height, i) => Math.min(0, there[i]) - height));
    expect(sunk(before)).toBeGreaterThan(0.05);
    expect(sunk(after)).toBeLessThan(0.02);
    expect(after.at(-1)).toBeLessThan(0.02);
    expect(fitted.joltOver(plain)).toBeLessThan(1);
  });

  it.each(['Idle_Loop', 'Walk_Loop', 'Sprint_Loop', 'Dance_Loop'])(
    'moves a body that is built like the source’s under 1 cm in %s',
    async (clip) => {
      const [plain, fitted] = await both(MANNEQUIN, fromLibrary(clip));
      expect(fitted.distanceFrom(plain)).toBeLessThan(0.01);
    },
  );

  it('changes both ends of a cycle alike', async () => {
    const [plain, fitted] = await both(GODETTE, fromLibrary('Jog_Fwd_Loop'));
    expect(fitted.distanceFrom(plain)).toBeGreaterThan(0.01);
    expect(fitted.seam()).toBeLessThan(plain.seam() + 0.001);
  });

  it('keys no bone that the clip leaves to the layers beneath', async () => {
    const [plain, fitted] = await both(GODETTE, { file: 'motions/vrma/three-vrm_test.vrma' });
    expect(fitted.evaluator.keyed).toEqual(plain.evaluator.keyed);
  });
});
