import type { IncomingFile } from '../../../workers/unpack';
import type { Editor } from '../../state/editor';
import { dismiss } from '../../state/notices';
import type { ReadDrop } from './read-drop';

/** The files waiting from earlier drops, less those that have been dropped again. */
export function stillWaiting(
  { session }: Editor,
  incoming: readonly IncomingFile[],
): IncomingFile[] {
  const paths = new Set(incoming.map(({ path }) => path));
  return session.getState().waiting.filter(({ path }) => !paths.has(path));
}

/**
 * Stores the files that wait for a later drop, and dismisses the errors of those that `drop`
 * completed. Returns the drop without the `earlier` files, which have been reported already.
 */
export function keepWaiting(
  editor: Editor,
  drop: ReadDrop,
  earlier: readonly IncomingFile[],
): ReadDrop {
  const { waiting, unused, problems } = drop;
  editor.session.setState({ waiting });
  const isEarlier = (file?: string): boolean => earlier.some(({ path }) => path === file);
  for (const { id, file } of editor.notices.getState().notices) {
    if (isEarlier(file) && !waiting.some(({ path }) => path === file)) dismiss(editor, id);
  }
  return {
    ...drop,
    waiting: waiting.filter(({ path }) => !isEarlier(path)),
    unused: unused.filter((path) => !isEarlier(path)),
    problems: problems.filter(({ file }) => !isEarlier(file)),
  };
}
