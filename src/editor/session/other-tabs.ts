import { text } from '../../base/text';
import type { Editor } from '../state/editor';
import { notify } from '../state/notices';
import { showStored } from './open';

const CHANNEL = 'kasane-saves';

/** Tells other tabs of each save, and follows theirs while this tab is in view. */
export function followOtherTabs(editor: Editor): void {
  const channel = new BroadcastChannel(CHANNEL);
  let mayBeBehind = false;

  function check(): void {
    if (!mayBeBehind || document.hidden || isBusy(editor)) return;
    mayBeBehind = false;
    catchUp(editor)
      // If storage does not work, the next save reports it.
      .catch(() => undefined)
      .then(() => {
        mayBeBehind ||= isBusy(editor);
      });
  }
  function markStale(): void {
    mayBeBehind = true;
    check();
  }

  channel.onmessage = ({ data }) => data === editor.session.getState().id && markStale();
  // A frozen tab gets no messages.
  document.addEventListener('visibilitychange', markStale);
  editor.document.subscribe(check);
  editor.view.subscribe(check);
  editor.session.subscribe((now, before) => {
    if (now.revision !== before.revision && !before.switching) channel.postMessage(now.id);
    check();
  });
}

/** Reloads the project if another tab has saved it since, unless this tab is busy. */
export async function catchUp(editor: Editor): Promise<void> {
  const { session, storage, transport, view, preferences } = editor;
  const stored = await storage.load(session.getState().id);
  const { id, revision } = session.getState();
  if (stored?.id !== id || stored.revision <= revision || isBusy(editor)) return;
  const [playhead, { character }, settings] = [
    transport.getState(),
    view.getState(),
    preferences.getState(),
  ];
  if (!showStored(editor, stored)) return;
  transport.setState(playhead);
  preferences.setState(settings);
  if (character < editor.document.getState().committed.characters.length) {
    view.setState({ character });
  }
  notify(editor, text`Another tab has changed this project. This tab now shows its changes.`);
}

/** Whether reloading would lose an unsaved change, a drag, a recording or an export. */
function isBusy({ session, document, view }: Editor): boolean {
  const { save, job, switching } = session.getState();
  const { project, committed } = document.getState();
  const isEditing = project !== committed || view.getState().recording !== null;
  return save !== 'saved' || job !== null || switching || isEditing;
}
