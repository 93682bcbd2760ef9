import { Download, FilePlus2, Redo2, Undo2 } from 'lucide-react';
import type { JSX } from 'react';
import { exportClip, newProject } from '../actions/file';
import { redo, undo } from '../actions/history';
import { runAction } from '../actions/status';
import { say, t } from '../locale/language';
import { useDocument, useEditor } from '../state/editor';
import { ActionButton } from '../ui/ActionButton';
import { Button } from '../ui/Button';
import { MenuBar } from './MenuBar';
import { ProjectName } from './ProjectName';
import { SavedState } from './SavedState';
import styles from './TopBar.module.css';

export function TopBar(): JSX.Element {
  const editor = useEditor();
  const lastStep = useDocument(({ past }) => past.at(-1)?.label);
  const nextStep = useDocument(({ future }) => future.at(-1)?.label);
  return (
    <header className={styles.bar}>
      <div className={styles.start}>
        <h1 className={styles.brand}>
          <img src="icon.svg" alt="" width={18} height={18} />
          <span className={styles.spare}>Kasane</span>
        </h1>
        <MenuBar />
        <span className={styles.rule} />
        <ActionButton action={undo} icon={Undo2} {...(lastStep && { hint: say(lastStep) })} />
        <ActionButton action={redo} icon={Redo2} {...(nextStep && { hint: say(nextStep) })} />
      </div>
      <div className={styles.middle}>
        <ProjectName />
        <SavedState />
      </div>
      <div className={styles.end}>
        <Button
          variant="ghost"
          title={t`New project`}
          onClick={() => runAction(editor, newProject)}
        >
          <FilePlus2 size={14} aria-hidden />
          <span className={styles.spare}>{t`New project`}</span>
        </Button>
        <Button variant="primary" onClick={() => runAction(editor, exportClip)}>
          <Download size={14} aria-hidden />
          {t`Export`}
        </Button>
      </div>
    </header>
  );
}
