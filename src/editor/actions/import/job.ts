import { text } from '../../../base/text';
import type { WorkerJob } from '../../../workers/client';
import type { Editor } from '../../state/editor';
import { untilSettled } from '../../state/jobs';
import { reportFailure } from '../../state/notices';

/**
 * Runs an import job and reports its failure. An import depends on the project's existing files, so
 * the job waits until the worker has read them.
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
