import type { JSX } from 'react';
import { ACTIONS } from '../actions/table';
import { ExportDialog } from '../export/ExportDialog';
import { JoinDialog } from '../join/JoinDialog';
import { useEditor, useSession } from '../state/editor';
import { RecentProjects } from './RecentProjects';
import { ShortcutSheet } from './ShortcutSheet';

/** Whichever dialog an action has opened. */
export function Dialogs(): JSX.Element | null {
  const { session } = useEditor();
  const dialog = useSession((state) => state.dialog);
  const close = (): void => session.setState({ dialog: null });
  switch (dialog) {
    case 'export':
      return <ExportDialog onClose={close} />;
    case 'join':
      return <JoinDialog onClose={close} />;
    case 'recent':
      return <RecentProjects onClose={close} />;
    case 'shortcuts':
      return <ShortcutSheet actions={ACTIONS} onClose={close} />;
    case null:
      return null;
  }
}
