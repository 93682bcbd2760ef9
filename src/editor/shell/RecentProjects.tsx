import { CircleAlert, FolderOpen } from 'lucide-react';
import { type JSX, useCallback, useEffect, useState } from 'react';
import { InputError } from '../../base/problem';
import type { Text } from '../../base/text';
import { describeStorageError } from '../../storage/failure';
import { DAYS_KEPT, type RecentProject } from '../../storage/projects';
import { say, t } from '../locale/language';
import { matcher } from '../locale/search';
import { useEditor, useSession } from '../state/editor';
import { Dialog } from '../ui/Dialog';
import { EmptyState } from '../ui/EmptyState';
import { SearchField } from '../ui/SearchField';
import styles from './RecentProjects.module.css';
import { DeletedRow, RecentProjectsRow } from './RecentProjectsRow';

/** With more projects than this, the dialog shows a search field. */
const FEW_PROJECTS = 7;

/** Every project that this browser keeps. */
export default function RecentProjects({ onClose }: { onClose(): void }): JSX.Element {
  const { storage, session } = useEditor();
  const openId = useSession(({ id }) => id);
  const [projects, setProjects] = useState<RecentProject[]>();
  const [deleted, setDeleted] = useState<RecentProject[]>([]);
  const [trouble, setTrouble] = useState<Text>();
  const [search, setSearch] = useState('');

  const show = useCallback((error: unknown): void => {
    setTrouble(error instanceof InputError ? error.problem.text : describeStorageError(error));
  }, []);
  const refresh = useCallback(() => {
    Promise.all([storage.list(), storage.listDeleted()]).then(([kept, gone]) => {
      setProjects(kept);
      setDeleted(gone);
    }, show);
  }, [storage, show]);
  useEffect(() => {
    refresh();
    // Coming back from another tab, which may have changed anything.
    window.addEventListener('focus', refresh);
    const stop = session.subscribe((now, before) => now.revision !== before.revision && refresh());
    return () => {
      window.removeEventListener('focus', refresh);
      stop();
    };
  }, [session, refresh]);

  const attempt = (work: Promise<unknown>): void => {
    setTrouble(undefined);
    work.catch(show).then(refresh);
  };
  const matches = matcher(search);
  const isFound = ({ name }: RecentProject): boolean => matches(name || t`Untitled`);

  return (
    <Dialog title={t`Recent projects`} width={560} onClose={onClose}>
      <div className={styles.content}>
        {(search !== '' || (projects?.length ?? 0) > FEW_PROJECTS) && (
          <SearchField label={t`Search projects`} value={search} onChange={setSearch} />
        )}
        {trouble && (
          <p role="alert" className={styles.trouble}>
            <CircleAlert size={15} aria-hidden />
            {say(trouble)}
          </p>
        )}
        {projects?.length === 0 && deleted.length === 0 && (
          <EmptyState icon={FolderOpen} title={t`No projects yet`}>
            {t`A project is kept here from its first change.`}
          </EmptyState>
        )}
        <ul className={styles.list}>
          {projects?.filter(isFound).map((project) => (
            <RecentProjectsRow
              key={project.id}
              project={project}
              isOpenHere={project.id === openId}
              attempt={attempt}
              onClose={onClose}
            />
          ))}
        </ul>
        {Boolean(projects?.length) && (
          <p className={styles.note}>
            {t`Projects are kept in this browser only. Download one to keep it for good.`}
          </p>
        )}
        {deleted.some(isFound) && (
          <section className={styles.deleted} aria-label={t`Deleted projects`}>
            <h3>{t`Deleted projects`}</h3>
            <p className={styles.note}>
              {t`They can be restored for ${DAYS_KEPT} days, and take up room until then.`}
            </p>
            <ul className={styles.list}>
              {deleted.filter(isFound).map((project) => (
                <DeletedRow key={project.id} project={project} attempt={attempt} />
              ))}
            </ul>
          </section>
        )}
      </div>
    </Dialog>
  );
}
