import { messageOf, type Warning } from '../base/problem';
import { type Course, Run } from '../physics/run';
import { createSimulation, type Simulation } from '../physics/simulation';
import { createEvaluator, type Evaluator } from '../runtime/evaluator';
import { inventoryOf } from '../runtime/physics';
import { Assembly, type Shipment } from './parcels';

/** A message to the physics worker. Ids are the page's to choose. */
export type Order =
  | { kind: 'open'; compiled: number; shipment: Shipment }
  /** A compiled character's runs wait for the last of these. */
  | { kind: 'keys'; compiled: number; parcel: Float32Array }
  | { kind: 'close'; compiled: number }
  | { kind: 'start'; run: number; compiled: number; course: Course; isUrgent: boolean }
  /** A run goes on until it has given `count` frames in all, and then waits. */
  | { kind: 'want'; run: number; count: number }
  | { kind: 'stop'; run: number };

/** A message from it. */
export type Report =
  /** A run's next frames, end to end, and what went wrong in them. */
  | { kind: 'frames'; run: number; values: Float32Array; count: number; warnings: Warning[] }
  | { kind: 'failed'; cause: string }
  | { kind: 'alive'; lock: string };

interface Held {
  assembly: Assembly;
  evaluator?: Evaluator;
}

interface Task {
  id: number;
  held: Held;
  course: Course;
  isUrgent: boolean;
  wanted: number;
  simulation?: Simulation;
  run?: Run;
}

/** Orders are heard, and frames sent, this often. */
const SLICE_MILLISECONDS = 25;

/** Takes turns at the runs that are wanted: urgent ones first, then whichever is furthest behind. */
export function createPhysicsEngine(report: (message: Report) => void): (order: Order) => void {
  const characters = new Map<number, Held>();
  const tasks = new Map<number, Task>();
  let isWorking = false;

  function nextTask(): Task | undefined {
    const done = ({ run }: Task): number => run?.count ?? 0;
    return [...tasks.values()]
      .filter((task) => task.held.assembly.isWhole && done(task) < task.wanted)
      .sort((a, b) => Number(b.isUrgent) - Number(a.isUrgent) || done(a) - done(b))[0];
  }

  async function work(): Promise<void> {
    isWorking = true;
    try {
      await hearOrders();
      for (let task = nextTask(); task; task = nextTask()) {
        if (task.run && task.simulation) report(slice(task, task.run, task.simulation));
        else await prepare(task);
        await hearOrders();
      }
    } catch (error) {
      tasks.clear();
      report({ kind: 'failed', cause: messageOf(error) });
    }
    isWorking = false;
  }

  async function prepare(task: Task): Promise<void> {
    const { held } = task;
    held.evaluator ??= createEvaluator(held.assembly.compiled);
    const simulation = await createSimulation(inventoryOf(held.evaluator));
    if (!tasks.has(task.id)) return simulation.dispose();
    task.simulation = simulation;
    task.run = new Run(simulation, held.evaluator, task.course);
  }

  return (order) => {
    switch (order.kind) {
      case 'open':
        characters.set(order.compiled, { assembly: new Assembly(order.shipment) });
        break;
      case 'keys':
        characters.get(order.compiled)?.assembly.add(order.parcel);
        if (!isWorking) void work();
        break;
      case 'close':
        characters.delete(order.compiled);
        break;
      case 'start': {
        const { run: id, course, isUrgent } = order;
        const held = characters.get(order.compiled);
        if (held) tasks.set(id, { id, held, course, isUrgent, wanted: 0 });
        break;
      }
      case 'want': {
        const task = tasks.get(order.run);
        if (task) task.wanted = order.count;
        if (!isWorking) void work();
        break;
      }
      case 'stop':
        tasks.get(order.run)?.simulation?.dispose();
        tasks.delete(order.run);
    }
  };
}

function slice({ id, wanted }: Task, run: Run, simulation: Simulation): Report {
  const until = performance.now() + SLICE_MILLISECONDS;
  const told = simulation.warnings.length;
  const frames: Float32Array[] = [];
  do frames.push(run.next().slice());
  while (run.count < wanted && performance.now() < until);
  const size = simulation.frame.length;
  const values = new Float32Array(frames.length * size);
  for (const [i, frame] of frames.entries()) values.set(frame, i * size);
  const warnings = simulation.warnings.slice(told);
  return { kind: 'frames', run: id, values, count: frames.length, warnings };
}

/** Lets waiting messages in. A timer would do, but browsers make a chain of them wait 4 ms each. */
function hearOrders(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}
