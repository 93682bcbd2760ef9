import { messageOf, type Warning } from '../base/problem';
import { ResumableRun } from '../physics/resumable-run';
import { type RunOptions, SimulationRun } from '../physics/run';
import { createSimulation, type Simulation } from '../physics/simulation';
import { createEvaluator, type Evaluator } from '../runtime/evaluator';
import { inventoryOf } from '../runtime/physics';
import { ChunkAssembler, type ChunkManifest } from './chunks';

/** A message to the physics worker. The page chooses the ids. */
export type PhysicsRequest =
  | { kind: 'open'; compiled: number; manifest: ChunkManifest }
  /** A compiled character's runs wait for its last chunk of keys. */
  | { kind: 'keys'; compiled: number; chunk: Float32Array }
  | { kind: 'close'; compiled: number }
  /** An urgent run goes first, and cannot be resumed. */
  | { kind: 'start'; run: number; compiled: number; options: RunOptions; isUrgent: boolean }
  /** Gives a run an edited character, with the same rig and chains. It counts from 0 again. */
  | { kind: 'resume'; run: number; compiled: number }
  /** A run continues until it has produced `count` frames in all, and then waits. */
  | { kind: 'want'; run: number; count: number }
  | { kind: 'stop'; run: number };

/** A message from the physics worker. */
export type PhysicsReply =
  RunProgress | { kind: 'failed'; cause: string } | { kind: 'alive'; lock: string };

/** How far a run has got, with the frames that it has made since its last reply. */
export interface RunProgress {
  kind: 'frames';
  run: number;
  compiled: number;
  /** How many frames are right for `compiled`. The last `made` are new, and the rest were sent before. */
  count: number;
  made: number;
  /** The new frames, concatenated, and the warnings from them. */
  values: Float32Array;
  /** Of their inputs. An urgent run has none. */
  digests: number[];
  warnings: Warning[];
}

interface OpenCharacter {
  id: number;
  assembler: ChunkAssembler;
  evaluator?: Evaluator;
}

interface PhysicsTask {
  id: number;
  character: OpenCharacter;
  options: RunOptions;
  isUrgent: boolean;
  wanted: number;
  simulation?: Simulation;
  run?: SimulationRun | ResumableRun;
  /** False until `run` follows `character`. */
  isReady: boolean;
}

/** How often the worker checks for messages and sends frames. */
const SLICE_MILLISECONDS = 25;
/** For the checkpoints of all characters together. */
const CHECKPOINT_BYTES = 64 * 2 ** 20;

/** Time-slices the pending runs: urgent ones first, then whichever is furthest behind. */
export function createPhysicsEngine(
  report: (message: PhysicsReply) => void,
): (request: PhysicsRequest) => void {
  const characters = new Map<number, OpenCharacter>();
  const tasks = new Map<number, PhysicsTask>();
  let isWorking = false;

  function nextTask(): PhysicsTask | undefined {
    const done = ({ run, isReady }: PhysicsTask): number => (run && isReady ? run.count : 0);
    return [...tasks.values()]
      .filter((task) => task.character.assembler.isWhole && done(task) < task.wanted)
      .sort((a, b) => Number(b.isUrgent) - Number(a.isUrgent) || done(a) - done(b))[0];
  }

  async function work(): Promise<void> {
    isWorking = true;
    try {
      await yieldToMessages();
      for (let task = nextTask(); task; task = nextTask()) {
        if (task.isReady && task.run && task.simulation)
          report(slice(task, task.run, task.simulation));
        else await prepare(task);
        await yieldToMessages();
      }
    } catch (error) {
      tasks.clear();
      report({ kind: 'failed', cause: messageOf(error) });
    }
    isWorking = false;
  }

  async function prepare(task: PhysicsTask): Promise<void> {
    const { character, options } = task;
    character.evaluator ??= createEvaluator(character.assembler.compiled);
    const { evaluator } = character;
    if (task.run instanceof ResumableRun) task.run.follow(evaluator);
    else {
      const simulation = await createSimulation(inventoryOf(evaluator));
      if (!tasks.has(task.id)) return simulation.dispose();
      task.simulation = simulation;
      task.run = new (task.isUrgent ? SimulationRun : ResumableRun)(simulation, evaluator, options);
      shareMemory();
    }
    // Another edit may have come while the engine loaded.
    task.isReady = task.character === character;
  }

  function shareMemory(): void {
    const runs = [...tasks.values()]
      .map(({ run }) => run)
      .filter((run) => run instanceof ResumableRun);
    for (const { checkpoints } of runs) checkpoints.limit(CHECKPOINT_BYTES / runs.length);
  }

  return (request) => {
    switch (request.kind) {
      case 'open':
        characters.set(request.compiled, {
          id: request.compiled,
          assembler: new ChunkAssembler(request.manifest),
        });
        break;
      case 'keys':
        characters.get(request.compiled)?.assembler.add(request.chunk);
        if (!isWorking) void work();
        break;
      case 'close':
        characters.delete(request.compiled);
        break;
      case 'start': {
        const { run: id, options, isUrgent } = request;
        const character = characters.get(request.compiled);
        if (character)
          tasks.set(id, { id, character, options, isUrgent, wanted: 0, isReady: false });
        break;
      }
      case 'resume': {
        const [task, character] = [tasks.get(request.run), characters.get(request.compiled)];
        if (task && character) Object.assign(task, { character, isReady: false });
        break;
      }
      case 'want': {
        const task = tasks.get(request.run);
        if (task) task.wanted = request.count;
        if (!isWorking) void work();
        break;
      }
      case 'stop':
        tasks.get(request.run)?.simulation?.dispose();
        tasks.delete(request.run);
        shareMemory();
    }
  };
}

function slice(
  { id, character, wanted }: PhysicsTask,
  run: SimulationRun | ResumableRun,
  simulation: Simulation,
): RunProgress {
  const until = performance.now() + SLICE_MILLISECONDS;
  const reported = [...simulation.warnings];
  const frames: Float32Array[] = [];
  do {
    const frame = run.next();
    if (frame) frames.push(frame.slice());
  } while (run.count < wanted && performance.now() < until);
  const size = simulation.frame.length;
  const values = new Float32Array(frames.length * size);
  for (const [i, frame] of frames.entries()) values.set(frame, i * size);
  return {
    kind: 'frames',
    run: id,
    compiled: character.id,
    count: run.count,
    made: frames.length,
    values,
    digests: 'digests' in run ? run.digests.slice(run.count - frames.length, run.count) : [],
    warnings: simulation.warnings.filter((each) => !reported.includes(each)),
  };
}

/** Lets queued messages run. A timer would too, but browsers delay nested timers by 4 ms each. */
function yieldToMessages(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}
