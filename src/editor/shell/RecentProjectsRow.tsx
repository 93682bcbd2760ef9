import { Copy, Download, Pencil, Trash2 } from 'lucide-react';
import { type JSX, useEffect, useRef, useState } from 'react';
import type { RecentProject } from '../../storage/projects';
import { isComposing } from '../actions/keys';
import { t } from '../language';
import { openStored } from '../session/open';
import { deleteStored, downloadStored, duplicateStored, renameStored } from '../session/stored';
import { useEditor } from '../state/editor';
import { reportFailure } from '../state/notices';
import { Button } from '../ui/Button';
import { IconButton } from '../ui/IconButton';
import styles from './RecentProjects.module.css';

interface RowProps {
  project: RecentProject;
  isOpenHere: boolean;
  /** Shows the work's failure, and then the list as it has become. */
  attempt(work: Promise<unknown>): void;
  onClose(): void;
}

export function RecentProjectsRow(props: RowProps): JSX.Element {
  const { project, isOpenHere, attempt, onClose } = props;
  const { id, name, isOpen } = project;
  const editor = useEditor();
  const [mode, setMode] = useState<'shown' | 'renaming' | 'deleting'>();
  const row = useRef<HTMLLIElement>(null);
  // Each mode replaces the control that had the focus.
  useEffect(() => {
    if (mode) row.current?.querySelector<HTMLElement>('input, button')?.focus();
  }, [mode]);

  const open = (): void => {
    if (!isOpenHere) openStored(editor, id).catch((error) => reportFailure(editor, error));
    onClose();
  };
  const rename = (next: string): void => {
    if (next !== name) attempt(renameStored(editor, id, next));
    setMode('shown');
  };
  const title = name || t`Untitled`;

  if (mode === 'renaming') {
    return (
      <li ref={row} className={styles.row}>
        <NameInput name={name} onDone={rename} />
      </li>
    );
  }
  if (mode === 'deleting') {
    return (
      <li ref={row} className={styles.row}>
        <Summary title={title} detail={t`This cannot be undone.`} />
        <Button onClick={() => setMode('shown')}>{t`Keep`}</Button>
        <Button className={styles.danger} onClick={() => attempt(deleteStored(editor, id))}>
          {t`Delete for good`}
        </Button>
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
        onClick={() => setMode('deleting')}
      />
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

function NameInput({ name, onDone }: { name: string; onDone(name: string): void }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    // The dialog hears Escape on the document, and would close.
    const onKeyDown = (event: KeyboardEvent): void => {
      const field = input.current;
      if (!field || event.target !== field || !['Enter', 'Escape'].includes(event.key)) return;
      event.stopPropagation();
      if (isComposing(event)) return;
      event.preventDefault();
      if (event.key === 'Escape') field.value = field.defaultValue;
      field.blur();
    };
    window.addEventListener('keydown', onKeyDown, { capture: true });
    return () => window.removeEventListener('keydown', onKeyDown, { capture: true });
  }, []);
  return (
    <input
      ref={input}
      className={styles.name}
      aria-label={t`New name`}
      defaultValue={name}
      spellCheck={false}
      onFocus={(event) => event.target.select()}
      onBlur={(event) => onDone(event.target.value.trim())}
    />
  );
}
