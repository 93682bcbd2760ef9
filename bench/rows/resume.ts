import { FROM_THE_START } from '../../src/physics/recording';
import { SimulationRun, stepAfter } from '../../src/physics/run';
import { createSimulation } from '../../src/physics/simulation';
import { type CompiledCharacter, createEvaluator } from '../../src/runtime/evaluator';
import { loadCharacter } from '../../src/runtime/load';
import { inventoryOf } from '../../src/runtime/physics';
import { corpusLibrary, type LayersFile, projectOf } from '../../src/testing/library';
import { createPhysicsClient, type RemoteRun } from '../../src/workers/physics-client';
import { createPhysicsEngine } from '../../src/workers/physics-engine';
import { checkSame, median, milliseconds, type Result } from '../compare';

const SECONDS = 180;
const EDIT_SECONDS = 170;
const FRAMES = stepAfter(SECONDS) + 1;
/** The first two warm up. */
const EDITS_A_ROUND = 5;

/** Simulating Gene's dance from the start, over making it exact again after an edit near its end. */
export async function resume(rounds: number): Promise<Result> {
  const preview = createPreview();
  await preview(await dance());
  const pairs: number[][] = [];
  for (let round = 0; round < rounds; round++) {
    const edits: CompiledCharacter[] = [];
    for (let n = 0; n < EDITS_A_ROUND; n++) edits.push(await dance(20 + round * EDITS_A_ROUND + n));
    const resuming: number[] = [];
    let resumed: RemoteRun | undefined;
    for (const edited of edits) {
      resuming.push(await milliseconds(async () => (resumed = await preview(edited))));
    }
    let fresh: Float32Array[] = [];
    const afresh = await milliseconds(
      async () => (fresh = await simulate(edits[edits.length - 1])),
    );
    const wrong = fresh.filter((frame, step) =>
      frame.some((value, i) => !Object.is(value, resumed?.frameAt(step)[i])),
    );
    checkSame('Frames that differ from a fresh simulation', wrong.length, 0);
    pairs.push([afresh, median(resuming.slice(2))]);
  }
  const [slow, quick] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])).toFixed(0));
  return { ratio: median(pairs.map(([a, b]) => a / b)), detail: `${slow} ms / ${quick} ms` };
}

/** The dance twice over. The edit lays another part of it, from `editIn`, over the upper body. */
async function dance(editIn?: number): Promise<CompiledCharacter> {
  const strip = { file: 'motions/vmd/wavefile_v2.vmd', root: 'authored' as const };
  const layers: LayersFile = [{ strips: [{ ...strip, loop: 2 }] }];
  if (editIn !== undefined) {
    const strips = [{ ...strip, start: EDIT_SECONDS, in: editIn, out: editIn + 4, fadeIn: 0.3 }];
    layers.push({ mask: { list: ['spine'] }, strips });
  }
  const project = projectOf('models/gene/Gene_light.pmx', layers, { duration: SECONDS });
  return (await loadCharacter(corpusLibrary(), project)).evaluator.compiled;
}

/** With no checkpoints, digests or messages to pay for. */
async function simulate(compiled: CompiledCharacter): Promise<Float32Array[]> {
  const evaluator = createEvaluator(compiled);
  const simulation = await createSimulation(inventoryOf(evaluator));
  const run = new SimulationRun(simulation, evaluator, FROM_THE_START);
  const frames = Array.from({ length: FRAMES }, () => run.next().slice());
  simulation.dispose();
  return frames;
}

/** The editor's physics client and worker, on one thread. The result resolves once all is exact. */
function createPreview(): (compiled: CompiledCharacter) => Promise<RemoteRun> {
  let run: RemoteRun | undefined;
  let onExact = (_: RemoteRun): void => {};
  const send = createPhysicsClient(
    {
      onFrames: (run) => run.count === FRAMES && onExact(run),
      onFailure(cause) {
        throw new Error(cause);
      },
    },
    (onReport) => {
      const obey = createPhysicsEngine(onReport);
      return { send: (request) => obey(structuredClone(request)), close() {} };
    },
  );
  return async (compiled) => {
    run?.suspend();
    const remote = send(compiled);
    if (run) remote.resume(run);
    run ??= remote.start(FROM_THE_START, false);
    run.want(FRAMES);
    const exact = await new Promise<RemoteRun>((resolve) => {
      onExact = resolve;
    });
    remote.close();
    return exact;
  };
}
