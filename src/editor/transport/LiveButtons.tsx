import { Circle, Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import { shortcutOf } from '../actions/keys';
import { toggleLive, toggleRecording } from '../actions/live';
import { t } from '../locale/language';
import { useEditor, useView } from '../state/editor';
import { ActionButton } from '../ui/ActionButton';
import { Button } from '../ui/Button';
import { Tip } from '../ui/Tip';
import styles from './TransportBar.module.css';

/** The transport bar's way into live mode, and once there, into recording. */
export function LiveButtons(): ReactNode {
  const editor = useEditor();
  const isLive = useView(({ live }) => live !== null);
  return (
    <>
      {isLive && <ActionButton action={toggleRecording} icon={Circle} className={styles.record} />}
      <Tip label={t`Fire clips by click or key, and record them`} hint={shortcutOf(toggleLive)}>
        <Button variant="ghost" aria-pressed={isLive} onClick={() => toggleLive.run(editor)}>
          <Zap size={14} aria-hidden />
          {t`Live`}
        </Button>
      </Tip>
    </>
  );
}
