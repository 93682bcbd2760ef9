import { readFile } from 'node:fs/promises';
import { AnimationClip } from 'three';
import { describe, expect, it } from 'vitest';
import { frameTimes } from '../core/time';
import type { Project } from '../project/schema';
import { loadCharacter } from '../runtime/load';
import { corpusPath, hasCorpus } from '../testing/corpus';
import { corpusLibrary, projectOf } from '../testing/library';
import { morphsInThree, shownMorphs, worstErrorMm } from '../testing/playback';
import { loadInThree, playInThree, validationErrors } from '../testing/three-gltf';
import { type BakeOptions, bake } from './bake';

const WALK = { file: 'motions/glb/viverse_walk.glb' };
const TALK = { file: 'motions/vrma/Happy Talk.vrma' };

const MODELS = [
  'godette/Godette_vrm_v4.vrm',
  'churro/ChurroChurro.vrm',
  'cool-loops/cool_loops.vrm',
  'human-male-vrm1/human_male.vrm',
  'vrm1-spring-collider/springbone_collider_sphere_x0p02_r0p05.vrm',
  'vrm1-expressions/VRMC_vrm_expressions_isBinary_Overrides.vrm',
  'quaternius-ual/AnimationLibrary_Godot_Standard.gltf',
  'mannequin-ue-names/human-male.glb',
  'mannequin-meshopt/mannequin.glb',
  'robot-expressive/RobotExpressive.glb',
  'fox/fox-animations.glb',
  'gene/Gene_light.pmx',
  'appearance-miku/Appearance Miku_BDEF_mod-v04.pmx',
  'mokou/mokou_A.pmd',
  'unitychan/unitychan.fbx',
  'pab-arnaud/arnaud.fbx',
  'kenney-character/maya_kenney_character_7700_binary.fbx',
  'astroboy-maya/astro_maya.dae',
  'astroboy-max/astro_max.dae',
  'cowboy/model.dae',
];

function walkAndTalk(model: string): Project {
  const layers = model.startsWith('fox') ? [{ clip: 'Walk' }] : [WALK, TALK];
  return projectOf(
    `models/${model}`,
    layers.map((strip) => ({ strips: [strip] })),
    { duration: 0.75 },
  );
}

async function baked(project: Project, options: Partial<BakeOptions> = {}): Promise<Uint8Array> {
  return (await bake(corpusLibrary(), project, { format: 'glb', name: 'Take', ...options }))
    .files[0].bytes;
}

/** Checks a GLB with the validator, and returns how far three.js plays it from our own poses. */
async function checkedErrorMm(project: Project, glb: Uint8Array): Promise<number> {
  expect(await validationErrors(glb)).toEqual([]);
  const { performer, durationSeconds } = await loadCharacter(corpusLibrary(), project);
  const { scene, nodes, animations } = await loadInThree(glb);
  const show = playInThree(scene, animations[0]);
  const errorMm = worstErrorMm(performer, nodes, show, frameTimes(durationSeconds, project.fps));
  const shown = shownMorphs(performer, durationSeconds);
  for (const [name, weight] of morphsInThree(scene))
    expect(weight).toBeCloseTo(shown.get(name) ?? Number.NaN, 4);
  return errorMm;
}

describe.skipIf(!hasCorpus)('baking real files', () => {
  it.each(MODELS)('gives a valid GLB of %s that three.js plays within 0.1 mm', async (model) => {
    const project = walkAndTalk(model);
    expect(await checkedErrorMm(project, await baked(project))).toBeLessThan(0.1);
    expect(
      await checkedErrorMm(project, await baked(project, { animationOnly: true })),
    ).toBeLessThan(0.1);
  });

  it.each(MODELS.filter((model) => /^(godette|human|robot|fox)/.test(model)))(
    'gives JSON that plays on %s as three.js loads it',
    async (model) => {
      const project = walkAndTalk(model);
      const json = JSON.parse(new TextDecoder().decode(await baked(project, { format: 'json' })));
      const { performer } = await loadCharacter(corpusLibrary(), project);
      const { scene, nodes } = await loadInThree(await readFile(corpusPath(`models/${model}`)));
      scene.quaternion.fromArray(performer.rig.space.rotation);
      scene.scale.setScalar(performer.rig.space.metresPerUnit);
      const show = playInThree(scene, AnimationClip.parse(json));
      expect(worstErrorMm(performer, nodes, show, frameTimes(0.75, 30))).toBeLessThan(0.1);
    },
  );

  it('reduces an MMD dance to within 1 mm at every frame, and reports progress', async () => {
    const strips = [{ file: 'motions/vmd/wavefile_v2.vmd', in: 20, out: 26 }];
    const project = projectOf('models/gene/Gene_light.pmx', [{ strips }]);
    const progress: number[] = [];
    const options = { format: 'glb', name: 'Dance', animationOnly: true, toleranceMm: 1 } as const;
    const { files } = await bake(corpusLibrary(), project, options, (done) => progress.push(done));
    expect(files[0].name).toBe('Dance.glb');
    expect(await checkedErrorMm(project, files[0].bytes)).toBeLessThanOrEqual(1);
    expect(progress).toEqual(progress.toSorted((a, b) => a - b));
    expect([progress[0], progress.at(-1)]).toEqual([0, 1]);
  });
});
