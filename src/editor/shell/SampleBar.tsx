import type { ReactNode } from 'react';
import { SAMPLES, untouchedSample } from '../actions/samples';
import { say, t } from '../locale/language';
import { useEditor, useSession, useView } from '../state/editor';
import { Button } from '../ui/Button';
import styles from './SampleBar.module.css';

/** Switches between the sample projects, until the open one is edited. */
export function SampleBar(): ReactNode {
  const editor = useEditor();
  const shown = useSession(untouchedSample);
  // In a narrow viewport it would cover the selected bone's readout, or the prompt to pick one.
  const isInTheWay = useView(
    ({ selectedNode, tool }) => selectedNode !== null || tool === 'pose' || tool === 'path',
  );
  if (shown === undefined || isInTheWay) return null;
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
