import type { ReactNode } from 'react';
import { say, t } from '../language';
import { useEditor, useSession } from '../state/editor';
import { Button } from '../ui/Button';
import styles from './SampleBar.module.css';
import { SAMPLES } from './samples';

/** Switches between the ready projects, for as long as the one on show has not been changed. */
export function SampleBar(): ReactNode {
  const editor = useEditor();
  const shown = useSession(({ sample, save }) => (save === 'untouched' ? sample?.name : undefined));
  if (shown === undefined) return null;
  return (
    <nav className={styles.bar} aria-label={t`Samples`}>
      {SAMPLES.map(({ name, label, open }) => (
        <Button
          key={name}
          variant="ghost"
          aria-pressed={name === shown}
          onClick={() => open.run(editor)}
        >
          {say(label)}
        </Button>
      ))}
    </nav>
  );
}
