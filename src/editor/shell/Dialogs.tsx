import { type JSX, lazy, Suspense } from 'react';
import { text } from '../../core/text';
import { ACTIONS } from '../actions/table';
import { useEditor, useSession } from '../state/editor';
import { notify } from '../state/notices';
import { Boundary } from './Boundary';
import { CommandPalette } from './CommandPalette';
import { ShortcutSheet } from './ShortcutSheet';

const ExportDialog = lazy(() => import('../export/ExportDialog'));
const JoinDialog = lazy(() => import('../join/JoinDialog'));
const RecentProjects = lazy(() => import('./RecentProjects'));

/** Whichever dialog an action has opened. */
export function Dialogs(): JSX.Element {
  const editor = useEditor();
  const dialog = useSession((state) => state.dialog);
  const onFault = (cause: string): void => {
    editor.session.setState({ dialog: null });
    const what = text`The dialog stopped working and was closed. Your project is safe. The cause: ${cause}`;
    notify(editor, what, { tone: 'error' });
  };
  return (
    <Boundary key={dialog} onFault={onFault}>
      <Suspense>
        <OpenDialog />
      </Suspense>
    </Boundary>
  );
}

function OpenDialog(): JSX.Element | null {
  const { session } = useEditor();
  const dialog = useSession((state) => state.dialog);
  const close = (): void => session.setState({ dialog: null });
  switch (dialog) {
    case 'export':
      return <ExportDialog onClose={close} />;
    case 'join':
      return <JoinDialog onClose={close} />;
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
