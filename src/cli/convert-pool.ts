import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { type ConvertJob, failure, type Outcome } from './convert-job';

/**
 * Runs jobs on some threads, and reports each as it ends. A thread that dies, as on running out of
 * memory, fails its own job only.
 */
export async function runInThreads<Job extends ConvertJob>(
  jobs: readonly Job[],
  threadCount: number,
  onDone: (job: Job, outcome: Outcome) => Promise<void>,
): Promise<void> {
  const waiting = jobs.values();
  async function work(): Promise<void> {
    let thread: Worker | undefined;
    try {
      for (const job of waiting) {
        thread ??= startThread();
        thread.postMessage(job);
        const outcome = await once(thread, 'message').then(
          ([reply]: Outcome[]) => reply,
          (error) => {
            thread = undefined;
            return failure(job, error);
          },
        );
        await onDone(job, outcome);
      }
    } finally {
      await thread?.terminate();
    }
  }
  await Promise.all(Array.from({ length: threadCount }, work));
}

/** The build leaves the thread's entry beside this module. Run from source, it needs tsx too. */
function startThread(): Worker {
  const here = import.meta.url;
  if (!here.endsWith('.ts')) return new Worker(new URL('convert-worker.js', here));
  const source = `import('tsx/esm/api').then((tsx) => tsx.tsImport('./convert-worker.ts', ${JSON.stringify(here)}))`;
  return new Worker(source, { eval: true, execArgv: [] });
}
