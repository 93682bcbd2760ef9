import { Check, TriangleAlert } from 'lucide-react';
import type { JSX } from 'react';
import { type Text, text } from '../../core/text';
import { say } from '../language';
import { useSession } from '../state/editor';
import type { SaveState } from '../state/session';
import { Tip } from '../ui/Tip';
import styles from './TopBar.module.css';

const WORDS: Record<SaveState, [label: Text, meaning: Text]> = {
  untouched: [text`No changes`, text`Changes are saved in this browser as you make them.`],
  saving: [text`Saving…`, text`Changes are saved in this browser as you make them.`],
  saved: [text`Saved`, text`The project and its files are saved in this browser.`],
  failed: [text`Not saved`, text`Download the project from the File menu to keep your work.`],
};

export function SavedState(): JSX.Element {
  const state = useSession(({ save }) => save);
  const [label, meaning] = WORDS[state];
  return (
    <Tip label={say(meaning)}>
      <span className={styles.saved} data-state={state}>
        {state === 'saved' && <Check size={12} aria-hidden />}
        {state === 'failed' && <TriangleAlert size={12} aria-hidden />}
        {say(label)}
      </span>
    </Tip>
  );
}
