import { parentPort } from 'node:worker_threads';
import { createLibrary } from '../runtime/library';
import { type ConvertJob, runJob } from './convert-job';
import { folderHost } from './files';

/** The entry of a thread that converts motions, one for each message. */

const library = createLibrary(folderHost('.'), { defersShapes: true });
parentPort?.on('message', async (job: ConvertJob) => {
  parentPort?.postMessage(await runJob(library, job));
});
