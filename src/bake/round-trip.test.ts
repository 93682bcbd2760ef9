import { describe, expect, it } from 'vitest';
import { hasCorpus } from '../testing/corpus';
import { exportCorpus, reimport } from '../testing/exports';
import { jointsOf } from '../testing/likeness';
import { MODELS } from '../testing/matrix';
import { shoot } from '../testing/play';

const RUN = 'motions/vmd/run_H01_f0-24.vmd';
const FORMATS = ['vrma', 'vmd', 'vpd', 'bvh'] as const;

describe.skipIf(!hasCorpus)('VRMA, VMD, VPD and BVH', () => {
  it.each(MODELS)('read back from %s', async (model) => {
    for (const format of FORMATS) {
      const { codes, worstBone } = await exportCorpus(model, RUN, { format, legs: 'rotations' });
      expect(codes, format).not.toContain('read-back-differs');
      expect(worstBone?.error, format).toBeLessThan(0.1);
    }
  });

  it.each(['vmd', 'vpd'] as const)('keep baked hair from its own IK in a %s', async (format) => {
    const options = { format, physics: true, start: 0.2, end: 0.4 };
    const { codes, worstBone } = await exportCorpus('models/mokou/mokou_A.pmd', RUN, options);
    expect(codes).toEqual([]);
    expect(worstBone?.error).toBeLessThan(0.1);
  });

  // MMD's two waist joints are more than VRMA has.
  it.each([
    ['models/godette/Godette_vrm_v4.vrm', FORMATS],
    ['models/cool-loops/cool_loops.vrm', FORMATS],
    ['models/mannequin-ue-names/human-male.glb', FORMATS],
    ['models/robot-expressive/RobotExpressive.glb', ['bvh']],
    ['models/cowboy/model.dae', FORMATS],
    ['models/pab-arnaud/arnaud.fbx', FORMATS],
    ['models/gene/Gene_light.pmx', ['vmd', 'vpd', 'bvh']],
    ['models/mokou/mokou_A.pmd', ['vmd', 'vpd', 'bvh']],
  ] as const)('play the same when dropped back on %s', async (model, formats) => {
    for (const format of formats) {
      const exported = await exportCorpus(model, RUN, { format });
      const again = await reimport(exported, model);
      let worst = 0;
      for (const time of format === 'vpd' ? [0] : [0, 0.3, 0.6]) {
        const [before, after] = [exported.performer, again].map((performer) =>
          Object.values(jointsOf(performer.rig, shoot(performer, time).pose)),
        );
        worst = Math.max(worst, ...before.map((joint, i) => joint.distanceTo(after[i])));
      }
      expect(1000 * worst, format).toBeLessThan(0.1);
    }
  });
});
