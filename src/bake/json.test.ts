import { VRMLoaderPlugin } from '@pixiv/three-vrm';
import { AnimationClip, Group } from 'three';
import { describe, expect, it } from 'vitest';
import { frameTimes } from '../base/time';
import { stillTrack } from '../rig/clip';
import { createExpression } from '../rig/vrm/expressions';
import { buildRig, humanoidRows } from '../testing/build';
import { hasCorpus } from '../testing/corpus';
import {
  BLEND_SECONDS,
  corpusBytes,
  createImporter,
  exportProject,
  layeredBlend,
} from '../testing/exports';
import { projectOf } from '../testing/library';
import { jointsOf } from '../testing/likeness';
import { snapshotAt } from '../testing/play';
import { morphsInThree, shownMorphs, worstErrorMm } from '../testing/playback';
import { loadInThree, playInThree } from '../testing/three-gltf';
import { runExport } from './export';
import { asExpressions } from './expressions';

const parse = ({ bytes }) => JSON.parse(new TextDecoder().decode(bytes));

describe.skipIf(!hasCorpus)('AnimationClip JSON on a VRM', () => {
  it.each([
    ['models/godette/Godette_vrm_v4.vrm', 0, 'hips'],
    ['models/godette/Godette_vrm_v4.vrm', 1, 'hips'],
    ['models/godette/Godette_vrm_v4.vrm', 1, 'node'],
    ['models/churro/ChurroChurro.vrm', 1, 'node'],
    ['models/cool-loops/cool_loops.vrm', 1, 'hips'],
    ['models/human-male-vrm1/human_male.vrm', 0, 'hips'],
    ['models/human-male-vrm1/human_male.vrm', 1, 'node'],
  ] as const)(
    "survives three-vrm's update on %s at %d mm, with root motion in %s",
    async (model, toleranceMm, root) => {
      const options = { format: 'json', toleranceMm, root } as const;
      const { evaluator, files } = await exportProject(layeredBlend(model), options);
      const gltf = await loadInThree(corpusBytes(model), (parser) => new VRMLoaderPlugin(parser));
      const { vrm } = gltf.userData;
      const stage = new Group().add(vrm.scene);
      stage.quaternion.fromArray(evaluator.rig.space.rotation);
      const play = playInThree(vrm.scene, AnimationClip.parse(parse(files[0])));
      // The first update points the eyes ahead, once.
      vrm.update(0);
      const show = (time: number): void => {
        play(time);
        vrm.update(1 / 30);
        stage.updateMatrixWorld(true);
      };
      const humanoid = Object.values(evaluator.rig.roles);
      const swung = [...(vrm.springBoneManager?.joints ?? [])].map(({ bone }) => bone);
      const nodes = gltf.nodes.map((node, i) =>
        humanoid.includes(i) && !swung.includes(node) ? node : undefined,
      );
      const errorMm = worstErrorMm(evaluator, nodes, show, frameTimes(BLEND_SECONDS, 30));
      expect(errorMm).toBeLessThan(toleranceMm || 0.1);
      show(0.5);
      const shown = shownMorphs(evaluator, 0.5);
      for (const [name, weight] of morphsInThree(vrm.scene))
        if (shown.has(name)) expect(Math.abs(weight - shown.get(name)), name).toBeLessThan(0.01);
    },
  );
});

describe.skipIf(!hasCorpus)('a turn in the JSON of a VRM with a root bone', () => {
  it('still turns another character', async () => {
    const strips = [{ file: 'motions/bvh/pirouette.bvh', in: 1.5, out: 1.7 }];
    const { evaluator, files } = await exportProject(
      projectOf('models/godette/Godette_vrm_v4.vrm', [{ strips }]),
      { format: 'json', root: 'node', keepHeading: true },
    );
    const other = await createImporter('models/cool-loops/cool_loops.vrm')(files[0], {
      matchHeading: false,
    });
    for (const time of [0, 0.2]) {
      const [own, theirs] = [evaluator, other].map((each) => {
        const { leftUpperLeg, rightUpperLeg } = jointsOf(each.rig, snapshotAt(each, time).pose);
        return leftUpperLeg.sub(rightUpperLeg);
      });
      expect(own.angleTo(theirs)).toBeLessThan(0.02);
    }
  });
});

describe.skipIf(!hasCorpus)('AnimationClip JSON that three.js has saved again', () => {
  it.each([
    'models/kenney-character/maya_kenney_character_7700_binary.fbx',
    'models/pab-arnaud/arnaud.fbx',
    'models/unitychan/unitychan.fbx',
    'models/cool-loops/cool_loops.vrm',
    'models/human-male-vrm1/human_male.vrm',
  ])('still plays on %s', async (model) => {
    const options = { format: 'json', toleranceMm: 1 } as const;
    const { evaluator, files } = await exportProject(layeredBlend(model), options);
    const saved = JSON.stringify(AnimationClip.toJSON(AnimationClip.parse(parse(files[0]))));
    const again = await createImporter(model)(
      { name: 'saved.json', bytes: Buffer.from(saved) },
      { matchHeading: false },
    );
    const [before, after] = [evaluator, again].map((each) =>
      jointsOf(each.rig, snapshotAt(each, 1).pose),
    );
    for (const role of Object.keys(before))
      expect(before[role].distanceTo(after[role]), role).toBeLessThan(0.001);
  });
});

describe("a VRM's directly keyed morph targets", () => {
  const members = (...weights: number[]) => weights.map((weight, morph) => ({ morph, weight }));
  const rig = {
    ...buildRig([]),
    morphs: [
      { name: 'lips' },
      { name: 'jaw' },
      { ...createExpression('ih'), members: members(0.5) },
      { ...createExpression('aa'), members: members(1, 0.5) },
    ],
  };
  const express = (lips: number, jaw: number) => {
    const warnings = [];
    const keyed = [stillTrack('morph', 0, [lips]), stillTrack('morph', 1, [jaw])];
    const tracks = asExpressions(rig, keyed, warnings);
    return [
      tracks.map(({ target, values }) => [rig.morphs[target].name, values[0]]),
      warnings.length,
    ];
  };

  it('are rebuilt from expressions, or else reported', () => {
    expect(express(0.75, 0.25)).toEqual([
      [
        ['aa', 0.5],
        ['ih', 0.5],
      ],
      0,
    ]);
    expect(express(0, 0.25)).toEqual([[], 1]);
  });
});

describe('a JSON with more numbers than can be read', () => {
  const rig = buildRig(humanoidRows());
  const none = new Uint8Array();
  const keyed = { rotation: none, position: none, scale: none, morph: none, gaze: none };

  it.each([0, 1])('is refused from a sample of its frames, at %d mm', async (toleranceMm) => {
    let poses = 0;
    const poseAt = (pose, time: number): void => {
      poses++;
      const shake = 0.3 * Math.sin(200 * time);
      for (const bone of rig.bones)
        pose.rotations.set([Math.sin(shake), 0, 0, Math.cos(shake)], 4 * bone);
    };
    const evaluator = { rig, keyed, poseAt, blendAt: poseAt };
    // 19 bones of 5 numbers a key, on 864,000 frames.
    const exporting = runExport(
      { model: { format: 'glb', rig }, evaluator, durationSeconds: 3600, fps: 240 },
      { format: 'json', name: 'long', toleranceMm },
    );
    await expect(exporting).rejects.toThrow(
      /about 8[1-3] million numbers.*40 million. Export a GLB/,
    );
    expect(poses).toBeLessThan(1000);
  });
});
