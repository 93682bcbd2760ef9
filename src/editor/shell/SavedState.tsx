import { Check, TriangleAlert } from 'lucide-react';
import type { JSX } from 'react';
import { type Text, text } from '../../base/text';
import { downloadProject } from '../actions/file';
import { say } from '../locale/language';
import { useEditor, useSession } from '../state/editor';
import type { SaveState } from '../state/session';
import { classes } from '../ui/classes';
import { Tip } from '../ui/Tip';
import own from './SavedState.module.css';
import styles from './TopBar.module.css';

const WORDS: Record<SaveState, [label: Text, meaning: Text]> = {
  untouched: [text`No changes`, text`Changes are saved in this browser as you make them.`],
  saving: [text`Saving…`, text`Changes are saved in this browser as you make them.`],
  saved: [text`Saved`, text`The project and its files are saved in this browser.`],
  failed: [text`Not saved`, text`Click to download the project and keep your work.`],
};

export function SavedState(): JSX.Element {
  const editor = useEditor();
  const state = useSession(({ save }) => save);
  const [label, meaning] = WORDS[state];
  return (
    <Tip label={say(meaning)}>
      {state === 'failed' ? (
        <button
          type="button"
          className={classes(styles.saved, own.rescue)}
          data-state={state}
          onClick={() => downloadProject.run(editor)}
        >
          <TriangleAlert size={12} aria-hidden />
          {say(label)}
        </button>
      ) : (
        <span className={styles.saved} data-state={state}>
          {state === 'saved' && <Check size={12} aria-hidden />}
          {say(label)}
        </span>
      )}
    </Tip>
  );
}
