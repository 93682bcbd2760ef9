import type { DroppedFile } from '../../../workers/unpack';
import type { Editor } from '../../state/editor';
import type { CastRole } from './arrange-cast';
import { runImport } from './job';

/**
 * Imports dropped or picked files as one undo step, and reports the result. With `role`, their
 * models are added as characters or props.
 */
export function importFiles(
  editor: Editor,
  dropped: DroppedFile[] | Promise<DroppedFile[]>,
  role?: CastRole,
): Promise<void> {
  // The job awaits the folder walk, to show progress, and reports its failure.
  Promise.resolve(dropped).catch(() => undefined);
  return runImport(editor, async (engine, report) => {
    const unpacked = await engine.unpack(await dropped);
    const { applyDrop } = await import('./apply-drop');
    while (!(await applyDrop(editor, engine, report, unpacked, role)));
  });
}
