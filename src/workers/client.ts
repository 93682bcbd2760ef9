import { type Remote, wrap } from 'comlink';
import { InputError } from '../base/problem';
import { type Text, text } from '../base/text';
import type { Engine } from './engine';
import type { WorkerApi } from './engine.worker';
import { carryInputErrors } from './errors';

export interface JobProgress {
  label: Text;
  /** From 0 to 1, if it is known. */
  share?: number;
}

/** If the worker dies, a job is rerun from its start, so its side effects should come last. */
export type WorkerJob<T> = (
  engine: Remote<Engine>,
  report: (progress: JobProgress) => void,
) => Promise<T>;

/** The page's end of the worker, which starts on first use and again whenever it has stopped. */
export interface WorkerClient {
  /** Runs jobs one at a time, in order. */
  run<T>(label: Text, job: WorkerJob<T>): Promise<T>;
  /** Terminates the worker, so that even a parser in mid-file stops. The job throws `Cancelled`. */
  cancel(): void;
  /** Terminates the worker once the jobs so far are done. A later job starts another. */
  release(): void;
}

export class Cancelled extends Error {
  override readonly name = 'Cancelled';
}

interface Thread {
  engine: Remote<Engine>;
  /** Rejects the job in progress. */
  interrupt?(reason: Error): void;
  stop(reason: Error): void;
}

export function createWorkerClient(show: (progress: JobProgress | null) => void): WorkerClient {
  let thread: Thread | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  function attempt<T>(job: WorkerJob<T>): Promise<T> {
    thread ??= spawn((stopped) => {
      if (thread === stopped) thread = undefined;
    });
    const own = thread;
    return new Promise((resolve, reject) => {
      own.interrupt = reject;
      // Progress is sent separately from the job's result, and so may arrive after it.
      const report = (progress: JobProgress): void => {
        if (thread === own && own.interrupt === reject) show(progress);
      };
      job(own.engine, report).then(resolve, reject);
    });
  }

  async function runNow<T>(label: Text, job: WorkerJob<T>): Promise<T> {
    show({ label });
    try {
      return await attempt(job);
    } catch (error) {
      if (error instanceof InputError && error.code === 'worker-stopped') return await attempt(job);
      throw error;
    } finally {
      if (thread) thread.interrupt = undefined;
      show(null);
    }
  }

  return {
    run(label, job) {
      const result = queue.then(() => runNow(label, job));
      queue = result.catch(() => undefined);
      return result;
    },
    release() {
      queue = queue.then(() => thread?.stop(new Cancelled()));
    },
    cancel() {
      if (thread?.interrupt) thread.stop(new Cancelled());
    },
  };
}

function spawn(onStop: (thread: Thread) => void): Thread {
  carryInputErrors();
  const worker = new Worker(new URL('./engine.worker.ts', import.meta.url), { type: 'module' });
  const api = wrap<WorkerApi>(worker);
  const thread: Thread = {
    engine: api,
    stop(reason) {
      worker.terminate();
      onStop(thread);
      thread.interrupt?.(reason);
    },
  };
  const died = (): void => {
    const why = text`The background worker stopped. It may have run out of memory.`;
    thread.stop(new InputError('worker-stopped', why));
  };
  worker.addEventListener('error', died);
  worker.addEventListener('messageerror', died);
  api.holdLifeLock().then((lock?: string) => {
    if (lock) navigator.locks.request(lock, died);
  });
  return thread;
}
