import { bake } from '../../src/bake/bake';
import type { BakeOptions } from '../../src/bake/options';
import { FROM_THE_START, type Recording } from '../../src/physics/recording';
import { ResumableRun } from '../../src/physics/resumable-run';
import { stepAfter } from '../../src/physics/run';
import { createSimulation } from '../../src/physics/simulation';
import { createLibrary, memoryHost } from '../../src/runtime/library';
import { loadCharacter } from '../../src/runtime/load';
import { inventoryOf } from '../../src/runtime/physics';
import { projectOf } from '../../src/testing/library';
import { heavyPmx, longDance } from '../browser/heavy-mmd';
import { timeSteps } from '../bullet-time';
import { checkSame, milliseconds } from '../compare';

/** Exports the five-minute dance with 400 bodies as the editor does by default: a GLB at 1 mm. */

const files = new Map([
  ['heavy.pmx', heavyPmx()],
  ['dance.vmd', longDance()],
]);
const library = createLibrary(memoryHost(files));
const project = projectOf('heavy.pmx', [{ strips: [{ file: 'dance.vmd' }] }]);
const { evaluator } = await loadCharacter(library, project);
const options: BakeOptions = { format: 'glb', name: 'Dance', toleranceMm: 1 };
const print = (what: string, ms: number): void =>
  console.log(`${(ms / 1000).toFixed(1).padStart(6)} s  ${what}`);

async function exportDance(what: string, recording?: Recording): Promise<Uint8Array> {
  let bytes: Uint8Array = new Uint8Array();
  const work = async (): Promise<void> => {
    [{ bytes }] = (await bake(library, project, { ...options, recording })).files;
  };
  print(what, await milliseconds(work));
  return bytes;
}

/** Runs the preview's simulation to the end. */
async function preview(): Promise<Recording> {
  const simulation = await createSimulation(inventoryOf(evaluator));
  const run = new ResumableRun(simulation, evaluator, FROM_THE_START);
  const size = simulation.frame.length;
  const values = new Float32Array(size * (stepAfter(evaluator.durationSeconds) + 1));
  for (let o = 0; o < values.length; o += size) values.set(run.next() ?? [], o);
  simulation.dispose();
  return async () => ({ values, digests: run.digests });
}

const stop = await timeSteps();
const start = performance.now();
const alone = await exportDance('simulating for itself, as the command does');
console.log(
  `${((100 * stop()) / (performance.now() - start)).toFixed(0).padStart(6)} %  of that in Bullet`,
);
const lent = await exportDance(
  "with the preview's simulation, as the editor does",
  await preview(),
);
checkSame('The two files', Math.abs(Buffer.compare(alone, lent)), 0);
