import { MonitorX } from 'lucide-react';
import { type JSX, useEffect, useRef, useState } from 'react';
import { probeWebGl } from '../../stage/stage';
import { t } from '../language';
import { useContent, useEditor, useView } from '../state/editor';
import { Button } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { mountViewport, type ViewportStatus } from './mount';
import { Toolbar } from './Toolbar';
import styles from './Viewport.module.css';

/** How long the browser gets to give a lost context back before a new one is made. */
const RESTORE_MILLISECONDS = 2000;

/** The 3D view of the cast. It fills its parent. */
export function Viewport(): JSX.Element {
  const [attempt, setAttempt] = useState(0);
  return <Attempt key={attempt} onRestart={setAttempt} />;
}

/** The viewport for the life of one WebGL context. */
function Attempt({
  onRestart,
}: {
  onRestart(next: (attempt: number) => number): void;
}): JSX.Element {
  const editor = useEditor();
  const host = useRef<HTMLDivElement>(null);
  const [status, setStatus] = useState<ViewportStatus>('loading');

  useEffect(() => {
    const webGl = probeWebGl();
    if (webGl === 'none') setStatus('unsupported');
    else if (host.current)
      return mountViewport(editor, host.current, webGl === 'software', setStatus);
  }, [editor]);

  useEffect(() => {
    if (status !== 'lost') return;
    const timer = setTimeout(() => onRestart((attempt) => attempt + 1), RESTORE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [status, onRestart]);

  return (
    <div className={styles.viewport} data-status={status}>
      <div
        ref={host}
        className={styles.canvas}
        role="img"
        aria-label={t`The characters in 3D. Drag to orbit, right-drag to pan and scroll to zoom.`}
        aria-busy={status === 'loading'}
      />
      {status === 'unsupported' ? (
        <div className={styles.cover} role="alert">
          <EmptyState
            icon={MonitorX}
            title={t`The 3D view needs WebGL 2`}
            action={
              <Button onClick={() => onRestart((attempt) => attempt + 1)}>{t`Try again`}</Button>
            }
          >
            {t`Turn on graphics acceleration in the browser's settings, or use a recent Chrome, Edge, Firefox or Safari. You can still edit, save and export.`}
          </EmptyState>
        </div>
      ) : (
        <>
          <Toolbar />
          <Caption status={status} />
        </>
      )}
    </div>
  );
}

/** Says what the viewport is waiting for, or else names the selected bone. */
function Caption({ status }: { status: ViewportStatus }): JSX.Element | null {
  const character = useView((view) => view.character);
  const node = useView((view) => view.selectedNode) ?? -1;
  const rig = useContent((content) => content.cast[character]?.model.rig);
  const number = (rig?.bones.indexOf(node) ?? -1) + 1;
  const waits: Partial<Record<ViewportStatus, string>> = {
    loading: t`Preparing the character…`,
    lost: t`The browser reset the graphics. Restoring the view…`,
  };
  const bone =
    rig && number > 0 && [t`Bone ${number}`, rig.nodes[node].name].filter(Boolean).join(' · ');
  const caption = waits[status] ?? bone;
  return caption ? <p className={styles.caption}>{caption}</p> : null;
}
