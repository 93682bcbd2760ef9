import { createPose } from '../../src/rig/pose';
import type { Evaluator } from '../../src/runtime/evaluator';
import { loadCharacter } from '../../src/runtime/load';
import { withPhysics } from '../../src/runtime/physics';
import { corpusLibrary, projectOf } from '../../src/testing/library';
import { timeSteps } from '../bullet-time';
import { median } from '../compare';

/** What physics costs beyond Bullet itself, on the corpus's dance. */

const MODELS = {
  gene: 'models/gene/Gene_light.pmx',
  'appearance-miku': 'models/appearance-miku/Appearance Miku_BDEF_mod-v04.pmx',
  mokou: 'models/mokou/mokou_A.pmd',
};
const SECONDS = 20;
const ROUNDS = 101;
const SEEKS = 200;

/** Each ratio should be 1.5 or less. */
async function benchPhysics(): Promise<{ name: string; ratio: number }[]> {
  const rows = [];
  for (const [name, model] of Object.entries(MODELS)) {
    const strips = [{ file: 'motions/vmd/wavefile_v2.vmd', root: 'authored' as const }];
    const { evaluator } = await loadCharacter(corpusLibrary(), projectOf(model, [{ strips }]));
    (await withPhysics(evaluator, { durationSeconds: 5 })).dispose();

    const stop = await timeSteps();
    const start = performance.now();
    const simulated = await withPhysics(evaluator, { durationSeconds: SECONDS });
    rows.push({
      name: `${name}: simulation / stepSimulation`,
      ratio: (performance.now() - start) / stop(),
    });

    const ratios = Array.from(
      { length: ROUNDS },
      () => timeSeeks(simulated) / timeSeeks(evaluator),
    );
    rows.push({ name: `${name}: cached seek / seek without physics`, ratio: median(ratios) });
    simulated.dispose();
  }
  return rows;
}

/** Seeks to scattered times, nearly all of them between steps. */
function timeSeeks({ rig, poseAt }: Evaluator): number {
  const pose = createPose(rig);
  const start = performance.now();
  for (let seek = 0; seek < SEEKS; seek++) poseAt(pose, ((seek * Math.SQRT1_2) % 1) * SECONDS);
  return performance.now() - start;
}

for (const { name, ratio } of await benchPhysics()) console.log(`${ratio.toFixed(2)}  ${name}`);
