import type { Autosave } from '../session/autosave';
import { markOpening } from '../session/open';
import type { Editor } from '../state/editor';
import { stopRecording } from '../state/edits/recording';
import { commitTyping } from '../ui/typing';

/** Saves when the page is hidden or closed, and asks before closing with unsaved work. */
export function guardPage(editor: Editor, autosave: Autosave): void {
  document.addEventListener('visibilitychange', autosave.flush);
  window.addEventListener('focus', autosave.flush);
  window.addEventListener('pagehide', () => {
    void autosave.flush();
    markOpening(null);
  });
  window.addEventListener('beforeunload', (event) => {
    commitTyping();
    stopRecording(editor);
    void autosave.flush();
    // Closing the page aborts an unfinished transaction.
    if (autosave.isAtRisk()) event.preventDefault();
  });

  // A browser that is short of disk evicts the storage of sites that have not asked to keep it.
  const stop = editor.session.subscribe(({ save }, before) => {
    if (save !== 'saved' || before.save !== 'saving') return;
    stop();
    navigator.storage?.persist().catch(() => undefined);
  });
}
