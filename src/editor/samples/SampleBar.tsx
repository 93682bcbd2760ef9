import type { ReactNode } from 'react';
import { say, t } from '../language';
import { useEditor, useSession } from '../state/editor';
import { Button } from '../ui/Button';
import styles from './SampleBar.module.css';
import { SAMPLES, untouchedSample } from './samples';

/** Switches between the ready projects, for as long as the one on show has not been changed. */
export function SampleBar(): ReactNode {
  const editor = useEditor();
  const shown = useSession(untouchedSample);
  if (shown === undefined) return null;
  return (
    <nav className={styles.bar} aria-label={t`Samples`}>
      {SAMPLES.map(({ stem, label, open }) => (
        <Button
          key={stem}
          variant="ghost"
          aria-pressed={stem === shown.stem}
          onClick={() => open.run(editor)}
        >
          {say(label)}
        </Button>
      ))}
    </nav>
  );
}
