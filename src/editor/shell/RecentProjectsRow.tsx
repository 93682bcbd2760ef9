import { Copy, Download, Pencil, Trash2 } from 'lucide-react';
import { type JSX, useEffect, useRef, useState } from 'react';
import type { RecentProject } from '../../storage/projects';
import { useDraft } from '../fields/use-draft';
import { t } from '../locale/language';
import { openStored } from '../session/open';
import {
  deleteStored,
  deleteStoredForGood,
  downloadStored,
  duplicateStored,
  renameStored,
} from '../session/stored';
import { useEditor } from '../state/editor';
import { reportFailure } from '../state/notices';
import { Button } from '../ui/Button';
import { IconButton } from '../ui/IconButton';
import styles from './RecentProjects.module.css';

interface RowProps {
  project: RecentProject;
  isOpenHere: boolean;
  /** Shows any failure of `work`, then refreshes the list. */
  attempt(work: Promise<unknown>): void;
  onClose(): void;
}

export function RecentProjectsRow(props: RowProps): JSX.Element {
  const { project, isOpenHere, attempt, onClose } = props;
  const { id, name, isOpen } = project;
  const editor = useEditor();
  const [mode, setMode] = useState<'shown' | 'renaming'>();
  const row = useRef<HTMLLIElement>(null);
  // Each mode replaces the control that had the focus.
  useEffect(() => {
    if (mode) row.current?.querySelector<HTMLElement>('input, button')?.focus();
  }, [mode]);

  const open = (): void => {
    if (!isOpenHere) openStored(editor, id).catch((error) => reportFailure(editor, error));
    onClose();
  };
  const title = name || t`Untitled`;

  if (mode === 'renaming') {
    return (
      <li ref={row} className={styles.row}>
        <NameInput
          name={name}
          onRename={(next) => attempt(renameStored(editor, id, next))}
          onDone={() => setMode('shown')}
        />
      </li>
    );
  }
  return (
    <li ref={row} className={styles.row} aria-current={isOpenHere}>
      <button type="button" className={styles.open} onClick={open}>
        <Summary title={title} detail={detailOf(project, isOpenHere)} />
      </button>
      <IconButton
        icon={Pencil}
        label={t`Rename`}
        disabled={isOpen && !isOpenHere}
        onClick={() => setMode('renaming')}
      />
      <IconButton
        icon={Copy}
        label={t`Duplicate`}
        onClick={() => attempt(duplicateStored(editor, id))}
      />
      <IconButton
        icon={Download}
        label={t`Download`}
        onClick={() => attempt(downloadStored(editor, id))}
      />
      <IconButton
        icon={Trash2}
        label={t`Delete`}
        disabled={isOpen}
        onClick={() => attempt(deleteStored(editor, id))}
      />
    </li>
  );
}

export function DeletedRow({
  project,
  attempt,
}: Pick<RowProps, 'project' | 'attempt'>): JSX.Element {
  const editor = useEditor();
  const { id, name } = project;
  return (
    <li className={styles.row}>
      <Summary title={name || t`Untitled`} detail={detailOf(project, false)} />
      <Button
        variant="ghost"
        className={styles.danger}
        onClick={() => attempt(deleteStoredForGood(editor, id))}
      >
        {t`Delete for good`}
      </Button>
      {/* It is last, so that it is the one in line with the bins. */}
      <Button onClick={() => attempt(editor.storage.restore(id))}>{t`Restore`}</Button>
    </li>
  );
}

function Summary({ title, detail }: { title: string; detail: string }): JSX.Element {
  return (
    <span className={styles.summary}>
      <strong>{title}</strong>
      <span>{detail}</span>
    </span>
  );
}

function detailOf({ savedAt, bytes, isOpen }: RecentProject, isOpenHere: boolean): string {
  const language = document.documentElement.lang;
  const when = new Date(savedAt).toLocaleString(language, {
    dateStyle: 'medium',
    timeStyle: 'short',
  });
  const size = (bytes / 1e6).toLocaleString(language, {
    style: 'unit',
    unit: 'megabyte',
    maximumFractionDigits: 1,
  });
  const where = isOpenHere ? [t`Open now`] : isOpen ? [t`Open in another tab`] : [];
  return [...where, when, size].join(' · ');
}

interface NameProps {
  name: string;
  onRename(name: string): void;
  onDone(): void;
}

function NameInput({ name, onRename, onDone }: NameProps): JSX.Element {
  const draft = useDraft(name, (typed) => typed.trim() !== name && onRename(typed.trim()));
  return (
    <input
      {...draft}
      // Escape ends the renaming and not the dialog, even if nothing has been typed.
      data-untouched={undefined}
      className={styles.name}
      aria-label={t`New name`}
      spellCheck={false}
      onFocus={(event) => event.target.select()}
      onBlur={() => {
        draft.onBlur();
        onDone();
      }}
    />
  );
}
