import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { createPose } from '../rig/pose';
import { createWorld, updateWorld, worldMatrix, worldPosition } from '../rig/world';
import type { Evaluator } from '../runtime/evaluator';
import { loadCharacter } from '../runtime/load';
import { inventoryOf } from '../runtime/physics';
import { hasCorpus } from '../testing/corpus';
import { corpusLibrary, projectOf } from '../testing/library';
import { simulate, steps } from '../testing/physics';
import { snapshotAt } from '../testing/play';

const MODELS = [
  'gene/Gene_light.pmx',
  'appearance-miku/Appearance Miku_BDEF_mod-v04.pmx',
  'mokou/mokou_A.pmd',
  'godette/Godette_vrm_v4.vrm',
];

async function dancing(model: string): Promise<Evaluator> {
  const strips = [{ file: 'motions/vmd/wavefile_v2.vmd', root: 'authored' as const, clamp: true }];
  return (await loadCharacter(corpusLibrary(), projectOf(`models/${model}`, [{ strips }])))
    .evaluator;
}

/** Each simulated bone, the nearest bone above that is not, and the length of the bones between. */
function chainsOf(evaluator: Evaluator): { node: number; anchor: number; metres: number }[] {
  const { rig, bones } = inventoryOf(evaluator);
  const rest = createWorld(rig);
  return [...bones.nodes].map((node) => {
    let [anchor, metres] = [node, 0];
    for (; bones.nodes.includes(anchor); anchor = rig.nodes[anchor].parent) {
      metres += worldPosition(rest, anchor).distanceTo(
        worldPosition(rest, rig.nodes[anchor].parent),
      );
    }
    return { node, anchor, metres };
  });
}

it.skipIf(!hasCorpus).each(MODELS)(
  'keeps the hair of %s out of the floor as it lies on its back',
  async (model) => {
    const file = 'models/quaternius-ual/AnimationLibrary_Godot_Standard.gltf';
    const strips = [{ file, clip: 'Death01', clamp: true, fitBody: true }];
    const { evaluator } = await loadCharacter(
      corpusLibrary(),
      projectOf(`models/${model}`, [{ strips }]),
    );
    const { rig, bones } = inventoryOf(evaluator);
    const [lying, rest] = [await simulate(evaluator), createWorld(rig)];
    const ends = rig.order.filter(
      (node) => bones.nodes.includes(rig.nodes[node].parent) && worldPosition(rest, node).y > 0,
    );
    const heights = steps(2, 3).flatMap((time) => {
      const world = createWorld(rig, snapshotAt(lying, time).pose);
      return ends.map((node) => worldPosition(world, node).y);
    });
    expect(Math.min(...heights)).toBeGreaterThan(-0.01);
  },
);

describe.skipIf(!hasCorpus)('the whole of wavefile_v2.vmd', () => {
  it.each(MODELS)('swings the hair of %s, keeps it on, and lets it come to rest', async (model) => {
    const evaluator = await simulate(await dancing(model));
    const { rig, durationSeconds: end } = evaluator;
    const chains = chainsOf(evaluator);
    const [pose, world] = [createPose(rig), createWorld(rig)];
    /** A point 3 cm from each bone, in the space of its anchor. */
    const markers = (time: number): Vector3[] => {
      evaluator.poseAt(pose, time);
      updateWorld(world, rig, pose);
      return chains.map(({ node, anchor }) =>
        new Vector3(0, -0.03 / rig.space.metresPerUnit, 0)
          .applyMatrix4(worldMatrix(world, node))
          .applyMatrix4(worldMatrix(world, anchor).invert())
          .multiplyScalar(rig.space.metresPerUnit),
      );
    };
    const first = markers(0);
    const swings = chains.map(() => 0);
    let excessMetres = -Infinity;
    for (const time of steps(0, end).filter((_, step) => step % 2 === 0)) {
      for (const [i, marker] of markers(time).entries()) {
        const { node, anchor, metres } = chains[i];
        const distance = worldPosition(world, node).distanceTo(worldPosition(world, anchor));
        excessMetres = Math.max(excessMetres, distance - 1.25 * metres);
        swings[i] = Math.max(swings[i], marker.distanceTo(first[i]));
      }
    }
    // A NaN anywhere would have spread to these.
    expect(excessMetres).toBeLessThan(1e-9);
    expect(swings.filter((metres) => metres > 0.02).length).toBeGreaterThan(chains.length / 3);

    const [settled, ...later] = steps(end + 6, end + 7).map(markers);
    const drift = later.flatMap((now) => now.map((marker, i) => marker.distanceTo(settled[i])));
    expect(Math.max(...drift)).toBeLessThan(0.001);
    expect(evaluator.physicsWarnings).toEqual([]);
  });

  it('repeats bit for bit on an engine that has just run another model', async () => {
    const poseOf = async (model: string): Promise<Float64Array> => {
      const evaluator = await simulate(await dancing(model));
      const { values } = snapshotAt(evaluator, 3).pose;
      evaluator.dispose();
      return values;
    };
    const before = await poseOf(MODELS[0]);
    await poseOf(MODELS[2]);
    expect(await poseOf(MODELS[0])).toEqual(before);
  });
});
