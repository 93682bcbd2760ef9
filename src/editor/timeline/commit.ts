import { type Text, text } from '../../core/text';
import type { Project } from '../../project/schema';
import type { Editor } from '../state/editor';
import { notify } from '../state/notices';

/** Commits `next`, and says whether that is now the project. It is not if it would pass a limit. */
export function tryCommit({ document }: Editor, label: Text, next: Project): boolean {
  document.getState().commit(label, next);
  return document.getState().committed === next;
}

/** For an edit that stops itself at a limit. Its project is unchanged, so `commit` would say nothing. */
export function notifyNoRoom(editor: Editor, label: Text): void {
  const what = text`"${label}" was not done, because the project would pass a limit.`;
  notify(editor, what, { tone: 'error' });
}
