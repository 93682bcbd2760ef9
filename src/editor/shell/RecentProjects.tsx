import { Download, FolderOpen, Trash2 } from 'lucide-react';
import { type JSX, useEffect, useState } from 'react';
import type { RecentProject } from '../../storage/projects';
import { t } from '../language';
import { downloadStored } from '../session/download';
import { openStored } from '../session/open';
import { useEditor, useSession } from '../state/editor';
import { reportFailure } from '../state/notices';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { EmptyState } from '../ui/EmptyState';
import { IconButton } from '../ui/IconButton';
import styles from './RecentProjects.module.css';

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** Every project that this browser keeps. */
export function RecentProjects({ onClose }: { onClose(): void }): JSX.Element {
  const editor = useEditor();
  const openId = useSession(({ id }) => id);
  const [projects, setProjects] = useState<RecentProject[]>();
  const [doomed, setDoomed] = useState<string>();
  useEffect(() => {
    editor.storage.list().then(setProjects, () => setProjects([]));
  }, [editor]);

  const attempt = (work: Promise<unknown>): void => {
    work.catch((error) => reportFailure(editor, error));
  };
  const remove = async (id: string): Promise<void> => {
    await editor.storage.remove(id);
    setProjects(await editor.storage.list());
  };
  const open = (id: string): void => {
    if (id !== openId) attempt(openStored(editor, id));
    onClose();
  };

  return (
    <Dialog title={t`Recent projects`} width={520} onClose={onClose}>
      {projects?.length === 0 && (
        <EmptyState icon={FolderOpen} title={t`No projects yet`}>
          {t`A project is kept here from its first change.`}
        </EmptyState>
      )}
      <ul className={styles.list}>
        {projects?.map(({ id, name, savedAt }) => (
          <li key={id} className={styles.row}>
            <button type="button" className={styles.open} onClick={() => open(id)}>
              <strong>{name || t`Untitled`}</strong>
              <span>{id === openId ? t`Open now` : WHEN.format(savedAt)}</span>
            </button>
            {doomed === id ? (
              <>
                <Button onClick={() => setDoomed(undefined)}>{t`Keep`}</Button>
                <Button className={styles.danger} onClick={() => attempt(remove(id))}>
                  {t`Delete for good`}
                </Button>
              </>
            ) : (
              <>
                <IconButton
                  icon={Download}
                  label={t`Download`}
                  onClick={() => attempt(downloadStored(editor, id))}
                />
                <IconButton
                  icon={Trash2}
                  label={t`Delete`}
                  disabled={id === openId}
                  onClick={() => setDoomed(id)}
                />
              </>
            )}
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
