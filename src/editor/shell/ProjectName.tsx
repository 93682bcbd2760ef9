import type { JSX } from 'react';
import { text } from '../../base/text';
import { updateProject } from '../../project/edits/settings';
import { useDraft } from '../fields/use-draft';
import { t } from '../locale/language';
import { commitEdit, useDocument, useEditor } from '../state/editor';
import styles from './TopBar.module.css';

export function ProjectName(): JSX.Element {
  const editor = useEditor();
  const name = useDocument(({ project }) => project.name);
  const draft = useDraft(name, (typed) => {
    commitEdit(editor, text`Rename project`, (p) => updateProject(p, { name: typed.trim() }));
  });

  return (
    <>
      <title>{name ? `${name} – Kasane` : 'Kasane'}</title>
      <input
        {...draft}
        className={styles.name}
        aria-label={t`Project name`}
        placeholder={t`Untitled`}
        spellCheck={false}
        onFocus={(event) => event.target.select()}
      />
    </>
  );
}
