import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { frameTimes } from '../base/time';
import { templateRig } from '../bind/retarget/template';
import { readVmd } from '../formats/vmd/read';
import { legGoals } from '../rig/mmd/goals';
import { isWithin } from '../rig/rig';
import { createWorld, worldPosition, worldRotation } from '../rig/world';
import { withPhysics } from '../runtime/physics';
import { hasCorpus } from '../testing/corpus';
import {
  BLEND_SECONDS,
  createImporter,
  exportCorpus,
  exportProject,
  layeredBlend,
  SHELL,
} from '../testing/exports';
import { corpusLibrary, projectOf } from '../testing/library';
import { jointsOf, limbDegrees, lowerAnkle } from '../testing/likeness';
import { MODELS } from '../testing/matrix';
import { snapshotAt } from '../testing/play';
import { shownMorphs } from '../testing/playback';
import { EXPORT_FORMAT_NAMES, EXPORT_FORMATS } from './formats';

const RUN = 'motions/vmd/run_H01_f0-24.vmd';
const GENE = 'models/gene/Gene_light.pmx';
const MOKOU = 'models/mokou/mokou_A.pmd';
const GODETTE = 'models/godette/Godette_vrm_v4.vrm';
const TIMES = [...frameTimes(BLEND_SECONDS, 10)];

/** The largest distance between two evaluators at the `SHELL` points of `bones`, in millimetres. */
function apartMm(a, b, bones, times = TIMES) {
  let worst = 0;
  for (const time of times) {
    const worlds = [a, b].map((each) => createWorld(each.rig, snapshotAt(each, time).pose));
    for (const bone of bones) {
      for (const offset of SHELL) {
        const [here, there] = worlds.map((world) =>
          new Vector3()
            .copy(offset)
            .applyQuaternion(worldRotation(world, bone))
            .add(worldPosition(world, bone)),
        );
        worst = Math.max(worst, here.distanceTo(there));
      }
    }
  }
  return 1000 * worst;
}

/** The bones that the manual says a format carries. */
function carried(format, rig) {
  const isMmd = format === 'vmd' || format === 'vpd';
  if (isMmd && rig.mmd) {
    const goals = legGoals(rig).flatMap(({ node, handles }) => [node, ...handles]);
    return rig.bones.filter((bone) => !goals.some((goal) => isWithin(rig, bone, goal)));
  }
  if (!isMmd && format !== 'vrma') return rig.bones;
  return Object.values(isMmd ? { ...rig.roles, jaw: rig.roles.hips } : rig.roles);
}

describe.skipIf(!hasCorpus)('an export imported back onto its character', () => {
  // With arm spacing, which is in the export already and must not be applied again.
  const settings = { armSpacing: 9 };

  it.each(MODELS)('plays within the reported error on %s, in every format', async (model) => {
    const project = layeredBlend(model, settings);
    const drop = createImporter(model, settings);
    for (const format of EXPORT_FORMAT_NAMES) {
      const exported = await exportProject(project, {
        format,
        toleranceMm: 1,
        animationOnly: true,
      });
      const { evaluator, worstBone, codes } = exported;
      const again = await drop(exported.files[0]);
      const times = EXPORT_FORMATS[format].pose ? [0] : TIMES;
      const apart = apartMm(evaluator, again, carried(format, evaluator.rig), times);
      expect(apart, format).toBeLessThanOrEqual(worstBone.error + 0.001);
      expect(codes, format).not.toContain('read-back-differs');
      if (['vrma', 'vmd', 'vpd'].includes(format)) continue;
      expect(worstBone.error, format).toBeLessThanOrEqual(format === 'bvh' ? 0.1 : 1);
      expect(exported.worstMorph?.error ?? 0, format).toBeLessThan(0.01);
    }
  });

  it.each([
    [GODETTE, ['vrma', 'vmd', 'vpd']],
    ['models/cool-loops/cool_loops.vrm', ['vrma', 'vmd', 'vpd']],
    ['models/mannequin-ue-names/human-male.glb', ['vrma', 'vmd', 'vpd']],
    ['models/cowboy/model.dae', ['vrma', 'vmd', 'vpd']],
    // MMD's two waist joints are more than VRMA has.
    [GENE, ['vmd', 'vpd']],
    [MOKOU, ['vmd', 'vpd']],
  ] as const)('is exact on %s where the format has all its joints', async (model, formats) => {
    const drop = createImporter(model);
    for (const format of formats) {
      const { evaluator, files } = await exportCorpus(model, RUN, { format });
      const times = format === 'vpd' ? [0] : [0, 0.3, 0.6];
      const bones = Object.values(evaluator.rig.roles);
      expect(apartMm(evaluator, await drop(files[0]), bones, times), format).toBeLessThan(0.1);
    }
  });

  it.each([
    ['models/unitychan/unitychan.fbx', 'json', {}],
    [GODETTE, 'json', {}],
    [GENE, 'glb', { あ: 'ih' }],
  ] as const)(
    'keeps the face of %s as %s, whatever its face table',
    async (model, format, faces) => {
      const options = { format, animationOnly: true };
      const { evaluator, files } = await exportProject(layeredBlend(model, { faces }), options);
      const again = await createImporter(model, { faces })(files[0]);
      const [before, after] = [shownMorphs(evaluator, 1), shownMorphs(again, 1)];
      expect(Math.max(...before.values())).toBeGreaterThan(0.1);
      for (const [name, weight] of before) expect(after.get(name), name).toBeCloseTo(weight, 5);
    },
  );

  it.each(['glb', 'json', 'bvh'] as const)(
    'keeps baked hair from its own IK, as %s',
    async (format) => {
      const options = { format, physics: true, animationOnly: true };
      const { evaluator, files } = await exportProject(layeredBlend(MOKOU), options);
      const simulated = await withPhysics(evaluator, { durationSeconds: BLEND_SECONDS });
      const again = await createImporter(MOKOU)(files[0]);
      expect(apartMm(simulated, again, evaluator.rig.bones)).toBeLessThan(0.1);
      simulated.dispose();
    },
  );

  it.each(['vmd', 'vpd'] as const)('keeps baked hair from its own IK in a %s', async (format) => {
    const options = { format, physics: true, start: 0.2, end: 0.4 };
    const { codes, worstBone } = await exportCorpus(MOKOU, RUN, options);
    expect(codes).toEqual([]);
    expect(worstBone?.error).toBeLessThan(0.1);
  });

  it.each(['glb', 'json'] as const)(
    'keeps travel that is on a root node, as %s',
    async (format) => {
      for (const model of [GODETTE, 'models/human-male-vrm1/human_male.vrm']) {
        const options = { format, root: 'node', animationOnly: true } as const;
        const { evaluator, files } = await exportProject(layeredBlend(model), options);
        const again = await createImporter(model)(files[0]);
        expect(apartMm(evaluator, again, Object.values(evaluator.rig.roles))).toBeLessThan(0.1);
      }
    },
  );

  it('plays by bone as a GLB, whatever the bone map says', async () => {
    const model = 'models/mannequin-ue-names/human-male.glb';
    const mapped = { bones: { chest: 'spine_03', upperChest: null } };
    const { evaluator, files } = await exportProject(layeredBlend(model, mapped), {
      format: 'glb',
    });
    const again = await createImporter(model, mapped)(files[0]);
    expect(apartMm(evaluator, again, evaluator.rig.bones)).toBeLessThan(0.1);
  });

  it('keeps a keyed forearm of a VMD where it was, under an arm that nothing keys', async () => {
    const model = 'models/mannequin-ue-names/human-male.glb';
    const layers = [{ mask: { list: ['leftLowerArm'] }, strips: [{ file: RUN }] }];
    const { evaluator, files } = await exportProject(projectOf(model, layers), { format: 'vmd' });
    const names = readVmd(files[0].bytes).rig.nodes.map(({ name }) => name);
    expect([names.includes('左腕'), names.includes('右腕')]).toEqual([true, false]);
    const again = await createImporter(model)(files[0]);
    expect(apartMm(evaluator, again, [evaluator.rig.roles.leftHand], [0.3])).toBeLessThan(0.1);
  });

  it("reports a VMD's worst bone, even where the format causes the error", async () => {
    const model = 'models/mannequin-ue-names/human-male.glb';
    const exported = await exportCorpus(model, 'motions/bvh/mocopi_jump.bvh', { format: 'vmd' });
    const { evaluator, files, worstBone } = exported;
    // The recording begins with a calibration pose, which a new strip would skip.
    const again = await createImporter(model)(files[0], { in: 0 });
    const apart = apartMm(evaluator, again, Object.values(evaluator.rig.roles), [
      worstBone.frame / 30,
    ]);
    expect(apart).toBeGreaterThan(10);
    expect(worstBone.error).toBeGreaterThanOrEqual(apart);
  });
});

describe.skipIf(!hasCorpus)('an export imported onto another character', () => {
  it.each([
    [GODETTE, 'json'],
    [GODETTE, 'bvh'],
    [GENE, 'bvh'],
    ['models/robot-expressive/RobotExpressive.glb', 'bvh'],
  ] as const)('from %s as %s, plays as its GLB does', async (model, format) => {
    const drop = createImporter('models/mannequin-ue-names/human-male.glb');
    const played = [];
    for (const each of [format, 'glb'] as const) {
      const { files } = await exportProject(layeredBlend(model), {
        format: each,
        animationOnly: true,
      });
      const evaluator = await drop(files[0], { fitBody: false });
      played.push(TIMES.map((time) => jointsOf(evaluator.rig, snapshotAt(evaluator, time).pose)));
    }
    // A normalised clip assumes that its model rests in an exact T-pose.
    const rest = jointsOf((await corpusLibrary().load(model)).asset.rig);
    const offT = format === 'json' ? limbDegrees(rest, jointsOf(templateRig('normalised', 1))) : 0;
    for (const [i, joints] of played[0].entries()) {
      expect(limbDegrees(joints, played[1][i])).toBeLessThan(offT + 1);
      expect(Math.abs(lowerAnkle(joints) - lowerAnkle(played[1][i]))).toBeLessThan(0.04);
    }
  });
});
