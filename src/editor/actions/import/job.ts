import { text } from '../../../base/text';
import type { WorkerJob } from '../../../workers/client';
import type { Editor } from '../../state/editor';
import { untilSettled } from '../../state/jobs';
import { reportFailure } from '../../state/notices';

/**
 * Runs a job that takes in files, and reports its failure. What a file does to the project depends
 * on those that it has already, so the job gives way until the worker has read them.
 */
export async function runImport(editor: Editor, job: WorkerJob<void>): Promise<void> {
  const attempt: WorkerJob<boolean> = async (engine, report) => {
    if (!editor.content.getState().settled) return false;
    await job(engine, report);
    return true;
  };
  try {
    while (!(await editor.worker.run(text`Opening files…`, attempt))) await untilSettled(editor);
  } catch (error) {
    reportFailure(editor, error);
  }
}
