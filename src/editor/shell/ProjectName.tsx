import { type JSX, type KeyboardEvent, useState } from 'react';
import { text } from '../../core/text';
import { isComposing } from '../actions/keys';
import { t } from '../language';
import { useDocument, useEditor } from '../state/editor';
import styles from './TopBar.module.css';

export function ProjectName(): JSX.Element {
  const { document } = useEditor();
  const name = useDocument(({ project }) => project.name);
  const [draft, setDraft] = useState<string | null>(null);

  const rename = (): void => {
    const { committed, commit } = document.getState();
    const next = draft?.trim() ?? name;
    if (next !== name) commit(text`Rename project`, { ...committed, name: next });
    setDraft(null);
  };
  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>): void => {
    if (isComposing(event.nativeEvent)) return;
    if (event.key === 'Enter') event.currentTarget.blur();
    if (event.key === 'Escape') setDraft(null);
  };

  return (
    <>
      <title>{name ? `${name} – Kasane` : 'Kasane'}</title>
      <input
        className={styles.name}
        aria-label={t`Project name`}
        placeholder={t`Untitled`}
        spellCheck={false}
        value={draft ?? name}
        onChange={(event) => setDraft(event.target.value)}
        onFocus={(event) => event.target.select()}
        onBlur={rename}
        onKeyDown={onKeyDown}
      />
    </>
  );
}
