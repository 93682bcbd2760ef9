import type { DroppedFile } from '../../../workers/unpack';
import type { Editor } from '../../state/editor';
import type { CastRole } from './arrange-cast';
import { runImport } from './job';

/**
 * Takes in dropped or picked files as one undo step, and says what became of them. With `role`,
 * their models join the cast as that.
 */
export function importFiles(
  editor: Editor,
  dropped: DroppedFile[] | Promise<DroppedFile[]>,
  role?: CastRole,
): Promise<void> {
  // Walking a large folder is part of the job, so that it shows. A failure is reported from there.
  Promise.resolve(dropped).catch(() => undefined);
  return runImport(editor, async (engine, report) => {
    const unpacked = await engine.unpack(await dropped);
    const { takeIn } = await import('./take-in');
    while (!(await takeIn(editor, engine, report, unpacked, role)));
  });
}
