import { readFile } from 'node:fs/promises';
import { AnimationClip, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { frameTimes } from '../base/time';
import type { Project } from '../project/schema';
import { loadCharacter } from '../runtime/load';
import { withPhysics } from '../runtime/physics';
import { corpusPath, hasCorpus } from '../testing/corpus';
import { sizeTrial } from '../testing/export-size';
import { corpusLibrary, projectOf } from '../testing/library';
import { MODELS } from '../testing/matrix';
import { morphsInThree, shownMorphs, worstErrorMm } from '../testing/playback';
import { loadInThree, playInThree, validationErrors } from '../testing/three-gltf';
import { bake } from './bake';
import type { BakeOptions } from './options';

const WALK = { file: 'motions/glb/viverse_walk.glb' };
const TALK = { file: 'motions/vrma/Happy Talk.vrma' };
const RUN = { file: 'motions/vmd/run_H01_f0-24.vmd' };
const FOX = 'models/fox/fox-animations.glb';

function walkAndTalk(model: string): Project {
  const layers = model === FOX ? [{ clip: 'Walk' }] : [WALK, TALK];
  return projectOf(
    model,
    layers.map((strip) => ({ strips: [strip] })),
    { duration: 0.75 },
  );
}

async function baked(project: Project, options: Partial<BakeOptions> = {}): Promise<Uint8Array> {
  return (
    await bake(corpusLibrary(), project, {
      format: 'glb',
      name: 'Take',
      physics: false,
      ...options,
    })
  ).files[0].bytes;
}

/** Checks a GLB with the validator, and returns how far three.js plays it from our own poses. */
async function checkedErrorMm(project: Project, glb: Uint8Array): Promise<number> {
  expect(await validationErrors(glb)).toEqual([]);
  const { evaluator, durationSeconds } = await loadCharacter(corpusLibrary(), project);
  const { scene, nodes, animations } = await loadInThree(glb);
  const show = playInThree(scene, animations[0]);
  const errorMm = worstErrorMm(evaluator, nodes, show, frameTimes(durationSeconds, project.fps));
  const shown = shownMorphs(evaluator, durationSeconds);
  for (const [name, weight] of morphsInThree(scene))
    expect(weight).toBeCloseTo(shown.get(name) ?? Number.NaN, 4);
  return errorMm;
}

function texturedMaterials(glb: Uint8Array): { name: string }[] {
  const length = new DataView(glb.buffer, glb.byteOffset).getUint32(12, true);
  const { materials = [] } = JSON.parse(new TextDecoder().decode(glb.subarray(20, 20 + length)));
  return materials.filter((each) => each.pbrMetallicRoughness?.baseColorTexture);
}

describe.skipIf(!hasCorpus)('baking real files', () => {
  it.each([...MODELS, FOX])(
    'gives a valid GLB of %s, with its textures, that three.js plays within 0.1 mm',
    async (model) => {
      const project = walkAndTalk(model);
      const glb = await baked(project);
      expect(await checkedErrorMm(project, glb)).toBeLessThan(0.1);
      const { surface } = (await corpusLibrary().load(model)).asset;
      const expected =
        'glb' in surface
          ? texturedMaterials(surface.glb)
          : surface.materials.filter(({ map }) => surface.images[map]?.bytes);
      const namesOf = (materials) => new Set(materials.map(({ name }) => name));
      expect(namesOf(texturedMaterials(glb))).toEqual(namesOf(expected));
    },
  );

  it.each([...MODELS, FOX])(
    'gives a valid animation-only GLB of %s that three.js plays within 0.1 mm',
    async (model) => {
      const project = walkAndTalk(model);
      const glb = await baked(project, { animationOnly: true });
      expect(await checkedErrorMm(project, glb)).toBeLessThan(0.1);
    },
  );

  it.each(MODELS)('gives a valid GLB of %s running, with physics', async (model) => {
    const project = projectOf(model, [{ strips: [RUN] }]);
    const glb = await baked(project, { animationOnly: true, physics: true });
    expect(await validationErrors(glb)).toEqual([]);
  });

  it.each([...MODELS.filter((model) => /^models\/(godette|human|robot)/.test(model)), FOX])(
    'gives JSON that plays on %s as three.js loads it',
    async (model) => {
      const project = walkAndTalk(model);
      const json = JSON.parse(new TextDecoder().decode(await baked(project, { format: 'json' })));
      const { evaluator } = await loadCharacter(corpusLibrary(), project);
      const { scene, nodes } = await loadInThree(await readFile(corpusPath(model)));
      scene.quaternion.fromArray(evaluator.rig.space.rotation);
      scene.scale.setScalar(evaluator.rig.space.metresPerUnit);
      const show = playInThree(scene, AnimationClip.parse(json));
      expect(worstErrorMm(evaluator, nodes, show, frameTimes(0.75, 30))).toBeLessThan(0.1);
    },
  );

  it('reduces an MMD dance to within 1 mm at every frame, and reports progress', async () => {
    const strips = [{ file: 'motions/vmd/wavefile_v2.vmd', in: 20, out: 26 }];
    const project = projectOf('models/gene/Gene_light.pmx', [{ strips }]);
    const progress: number[] = [];
    const options = {
      format: 'glb',
      name: 'Dance',
      animationOnly: true,
      toleranceMm: 1,
      physics: false,
    } as const;
    const { files } = await bake(corpusLibrary(), project, options, (done) => progress.push(done));
    expect(files[0].name).toBe('Dance.glb');
    expect(await checkedErrorMm(project, files[0].bytes)).toBeLessThanOrEqual(1);
    expect(progress).toEqual(progress.toSorted((a, b) => a - b));
    expect([progress[0], progress.at(-1)]).toEqual([0, 1]);
  });

  it("makes a dance smaller than gltf-transform's resample does, with less error", async () => {
    const trial = await sizeTrial();
    const plain = await trial.ours({ toleranceMm: 1 });
    const compressed = await trial.ours({ toleranceMm: 1, compress: true });
    const theirs = await trial.resampled(3e-5);
    expect(Math.max(plain.errorMm, compressed.errorMm)).toBeLessThanOrEqual(1);
    expect(plain.errorMm).toBeLessThan(theirs.errorMm);
    expect(plain.bytes).toBeLessThan(theirs.bytes);
    expect(4 * compressed.bytes).toBeLessThan(trial.movingFloatBytes);
  }, 300_000);

  it('bakes the exact hair simulation, unless physics is off', async () => {
    const project = walkAndTalk('models/godette/Godette_vrm_v4.vrm');
    const { evaluator } = await loadCharacter(corpusLibrary(), project);
    const simulated = await withPhysics(evaluator, { durationSeconds: 0.75 });
    const errorMm = async (physics?: boolean): Promise<number> => {
      const { scene, nodes, animations } = await loadInThree(await baked(project, { physics }));
      return worstErrorMm(
        simulated,
        nodes,
        playInThree(scene, animations[0]),
        frameTimes(0.75, 30),
      );
    };
    expect(await errorMm(undefined)).toBeLessThan(0.1);
    expect(await errorMm(false)).toBeGreaterThan(5);
    simulated.dispose();
  });

  it('closes a loop that starts in mid-dance, with its hair, and can leave the face out', async () => {
    const project = projectOf('models/gene/Gene_light.pmx', [
      { strips: [{ file: 'motions/vmd/wavefile_v2.vmd' }] },
    ]);
    const options = { start: 20, end: 22, loop: true, root: 'removed', physics: true } as const;
    const glb = await baked(project, { ...options, animationOnly: true, face: false });
    const { scene, nodes, animations, parser } = await loadInThree(glb);
    const show = playInThree(scene, animations[0]);
    const [first, middle, last] = [0, 1, 2].map((time) => {
      show(time);
      return nodes.map((node) => node.getWorldPosition(new Vector3()));
    });
    const apart = (other: Vector3[]): number =>
      Math.max(...first.map((at, i) => at.distanceTo(other[i])));
    expect(apart(middle)).toBeGreaterThan(0.1);
    expect(apart(last)).toBeLessThan(1e-4);
    expect(parser.json.meshes).toBeUndefined();
  });

  it.each(['godette/Godette_vrm_v4.vrm', 'pab-arnaud/arnaud.fbx', 'mokou/mokou_A.pmd'])(
    'puts the travel of %s on its top joint, and moves nothing else',
    async (model) => {
      const project = projectOf(`models/${model}`, [
        { strips: [{ file: 'motions/fbx/pab_walk.fbx' }] },
      ]);
      const glb = await baked(project, { root: 'node' });
      expect(await validationErrors(glb)).toEqual([]);
      const { evaluator, durationSeconds } = await loadCharacter(corpusLibrary(), project);
      const { scene, nodes, animations } = await loadInThree(glb);
      const show = playInThree(scene, animations[0]);
      const limbs = Object.values(evaluator.rig.roles);
      const body = nodes.map((node, i) => (limbs.includes(i) ? node : undefined));
      expect(worstErrorMm(evaluator, body, show, [0, 0.5, durationSeconds])).toBeLessThan(0.1);
      let top = nodes[evaluator.rig.roles.hips];
      for (let above = top; above; above = above.parent) if (above.isBone) top = above;
      const { y, z } = top.getWorldPosition(new Vector3());
      expect([Math.abs(y) < 0.1, z > 0.5]).toEqual([true, true]);
    },
  );
});
