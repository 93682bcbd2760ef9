import { type JSX, lazy, Suspense, useDeferredValue } from 'react';
import { text } from '../../base/text';
import { useEditor, useSession } from '../state/editor';
import { notify } from '../state/notices';
import { Boundary } from './Boundary';
import { CommandPalette } from './CommandPalette';

const DIALOGS = {
  export: lazy(() => import('../export/ExportDialog')),
  join: lazy(() => import('../join/JoinDialog')),
  palette: CommandPalette,
  recent: lazy(() => import('./RecentProjects')),
  shortcuts: lazy(() => import('./ShortcutSheet')),
};

/** Whichever dialog an action has opened. */
export function Dialogs(): JSX.Element {
  const editor = useEditor();
  const asked = useSession((state) => state.dialog);
  // A dialog is fetched and rendered in the background, except that the palette must catch the next key.
  const ready = useDeferredValue(asked);
  const dialog = asked === 'palette' || asked === ready ? asked : null;
  const project = useSession(({ id }) => id);
  const Dialog = dialog && DIALOGS[dialog];
  // A dialog about one project is reset if a drop opens another project beneath it.
  const isOfProject = dialog === 'export' || dialog === 'join';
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
        {Dialog && <Dialog key={isOfProject ? project : undefined} onClose={close} />}
      </Boundary>
    </Suspense>
  );
}
