import { type JSX, lazy, Suspense, useDeferredValue } from 'react';
import { text } from '../../base/text';
import { ACTIONS } from '../actions/table';
import { useEditor, useSession } from '../state/editor';
import { notify } from '../state/notices';
import type { SessionState } from '../state/session';
import { Boundary } from './Boundary';
import { CommandPalette } from './CommandPalette';

const ExportDialog = lazy(() => import('../export/ExportDialog'));
const JoinDialog = lazy(() => import('../join/JoinDialog'));
const RecentProjects = lazy(() => import('./RecentProjects'));
const ShortcutSheet = lazy(() => import('./ShortcutSheet'));

/** Whichever dialog an action has opened. */
export function Dialogs(): JSX.Element {
  const editor = useEditor();
  const asked = useSession((state) => state.dialog);
  // A dialog is fetched and rendered in the background, except that the palette must catch the next key.
  const ready = useDeferredValue(asked);
  const dialog = asked === 'palette' || asked === ready ? asked : null;
  const project = useSession(({ id }) => id);
  const close = (): void => editor.session.setState({ dialog: null });
  const onFault = (cause: string): void => {
    close();
    const what = text`The dialog stopped working and was closed. Your project is safe. The cause: ${cause}`;
    // If its code could not be fetched, the browser tries again only for a new page.
    const offer = { label: text`Reload the page`, run: () => location.reload() };
    notify(editor, what, { tone: 'error', offer, outlivesUndo: true });
  };
  return (
    <Suspense>
      <Boundary key={dialog} onFault={onFault}>
        {dialogOf(dialog, project, close)}
      </Boundary>
    </Suspense>
  );
}

/** A dialog about one project starts afresh if a drop opens another beneath it. */
function dialogOf(
  dialog: SessionState['dialog'],
  project: string,
  close: () => void,
): JSX.Element | null {
  switch (dialog) {
    case 'export':
      return <ExportDialog key={project} onClose={close} />;
    case 'join':
      return <JoinDialog key={project} onClose={close} />;
    case 'palette':
      return <CommandPalette actions={ACTIONS} onClose={close} />;
    case 'recent':
      return <RecentProjects onClose={close} />;
    case 'shortcuts':
      return <ShortcutSheet actions={ACTIONS} onClose={close} />;
    case null:
      return null;
  }
}
