import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { blame } from '../base/problem';
import type { ConvertJob, JobResult } from './convert-job';

/** The build puts the thread's entry point beside this module. */
const ENTRY = new URL(/* @vite-ignore */ 'convert-worker.js', import.meta.url);

/**
 * Runs jobs on worker threads, and reports each as it ends. A thread that dies, for example by
 * running out of memory, fails only its own job.
 */
export async function runInThreads<Job extends ConvertJob>(
  jobs: readonly Job[],
  threadCount: number,
  onDone: (job: Job, outcome: JobResult) => Promise<void>,
): Promise<void> {
  const waiting = jobs.values();
  async function work(): Promise<void> {
    let thread: Worker | undefined;
    try {
      for (const job of waiting) {
        thread ??= new Worker(ENTRY);
        thread.postMessage(job);
        const outcome = await once(thread, 'message').then(
          ([reply]: JobResult[]) => reply,
          (error) => {
            thread = undefined;
            return { problem: blame(error, job.motion).problem };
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
