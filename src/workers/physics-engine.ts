import { messageOf, type Warning } from '../base/problem';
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
  | { kind: 'start'; run: number; compiled: number; options: RunOptions; isUrgent: boolean }
  /** A run continues until it has produced `count` frames in all, and then waits. */
  | { kind: 'want'; run: number; count: number }
  | { kind: 'stop'; run: number };

/** A message from the physics worker. */
export type PhysicsReply =
  /** A run's next frames, concatenated, and the warnings from them. */
  | { kind: 'frames'; run: number; values: Float32Array; count: number; warnings: Warning[] }
  | { kind: 'failed'; cause: string }
  | { kind: 'alive'; lock: string };

interface OpenCharacter {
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
  run?: SimulationRun;
}

/** How often the worker checks for messages and sends frames. */
const SLICE_MILLISECONDS = 25;

/** Time-slices the pending runs: urgent ones first, then whichever is furthest behind. */
export function createPhysicsEngine(
  report: (message: PhysicsReply) => void,
): (request: PhysicsRequest) => void {
  const characters = new Map<number, OpenCharacter>();
  const tasks = new Map<number, PhysicsTask>();
  let isWorking = false;

  function nextTask(): PhysicsTask | undefined {
    const done = ({ run }: PhysicsTask): number => run?.count ?? 0;
    return [...tasks.values()]
      .filter((task) => task.character.assembler.isWhole && done(task) < task.wanted)
      .sort((a, b) => Number(b.isUrgent) - Number(a.isUrgent) || done(a) - done(b))[0];
  }

  async function work(): Promise<void> {
    isWorking = true;
    try {
      await yieldToMessages();
      for (let task = nextTask(); task; task = nextTask()) {
        if (task.run && task.simulation) report(slice(task, task.run, task.simulation));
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
    const { character } = task;
    character.evaluator ??= createEvaluator(character.assembler.compiled);
    const simulation = await createSimulation(inventoryOf(character.evaluator));
    if (!tasks.has(task.id)) return simulation.dispose();
    task.simulation = simulation;
    task.run = new SimulationRun(simulation, character.evaluator, task.options);
  }

  return (request) => {
    switch (request.kind) {
      case 'open':
        characters.set(request.compiled, { assembler: new ChunkAssembler(request.manifest) });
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
        if (character) tasks.set(id, { id, character, options, isUrgent, wanted: 0 });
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
    }
  };
}

function slice(
  { id, wanted }: PhysicsTask,
  run: SimulationRun,
  simulation: Simulation,
): PhysicsReply {
  const until = performance.now() + SLICE_MILLISECONDS;
  const reported = simulation.warnings.length;
  const frames: Float32Array[] = [];
  do frames.push(run.next().slice());
  while (run.count < wanted && performance.now() < until);
  const size = simulation.frame.length;
  const values = new Float32Array(frames.length * size);
  for (const [i, frame] of frames.entries()) values.set(frame, i * size);
  const warnings = simulation.warnings.slice(reported);
  return { kind: 'frames', run: id, values, count: frames.length, warnings };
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
