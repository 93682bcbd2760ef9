import { MonitorX } from 'lucide-react';
import { type JSX, useEffect, useReducer, useState } from 'react';
import { useStore } from 'zustand';
import { probeWebGl } from '../../stage/stage';
import { t } from '../locale/language';
import type { ShownModel } from '../state/auto-camera';
import { useDocument, useEditor, useView } from '../state/editor';
import { Button } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { CompareLegend, PhysicsLegend, PlaceLegend, ShapeLegend } from './Legend';
import { Readout } from './Readout';
import { Scene } from './Scene';
import { Toolbar, Tools } from './Toolbar';
import { useFrameAspect } from './use-look';
import styles from './Viewport.module.css';

/** `loading` while a model is being built, and `lost` while the browser withholds the GPU. */
type Status = 'ready' | 'loading' | 'lost';

/** How long the browser gets to give a lost context back before a new one is made. */
const RESTORE_MILLISECONDS = 2000;

/** The 3D view of the cast. It fills its parent. */
export function Viewport(): JSX.Element {
  const [attempt, restart] = useReducer((count: number) => count + 1, 0);
  return <Attempt key={attempt} onRestart={restart} />;
}

/** The viewport for the life of one WebGL context. */
function Attempt({ onRestart }: { onRestart(): void }): JSX.Element {
  const [webGl] = useState(probeWebGl);
  const [host, setHost] = useState<HTMLElement | null>(null);
  const [shown] = useState(() => new Set<ShownModel>());
  // The canvas itself counts as loading until it is created.
  const [loading, countLoading] = useReducer((count: number, change: number) => count + change, 1);
  const [isLost, onLost] = useState(false);
  const isClear = useDocument(({ project }) => project.stage.background === 'none');
  const status = isLost ? 'lost' : loading > 0 && webGl !== 'none' ? 'loading' : 'ready';

  useEffect(() => {
    if (status !== 'lost') return;
    const timer = setTimeout(onRestart, RESTORE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [status, onRestart]);

  return (
    <div className={styles.viewport} data-status={status} data-clear={isClear || undefined}>
      <div
        ref={setHost}
        className={styles.canvas}
        role="application"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes keys of its own.
        tabIndex={0}
        aria-label={t`The characters in 3D. Drag or use the arrows to orbit, add Shift to pan, and scroll or use plus and minus to zoom.`}
        aria-busy={status === 'loading'}
      >
        {host && webGl !== 'none' && (
          <Scene {...{ host, shown, countLoading, onLost }} isSoftware={webGl === 'software'} />
        )}
      </div>
      {webGl === 'none' ? (
        <div className={styles.cover} role="alert">
          <EmptyState
            icon={MonitorX}
            title={t`The 3D view needs WebGL 2`}
            action={<Button onClick={onRestart}>{t`Try again`}</Button>}
          >
            {t`Turn on graphics acceleration in the browser's settings, or use a recent Chrome, Edge, Firefox or Safari. You can still edit, save and export.`}
          </EmptyState>
        </div>
      ) : (
        <>
          <FrameGuide />
          <Tools />
          <Toolbar />
          <div className={styles.captions}>
            <CompareLegend />
            <PhysicsLegend />
            <ShapeLegend />
            <PlaceLegend />
            <ProvisionalCaption />
            <Caption status={status} />
            <Readout shown={shown} />
          </div>
        </>
      )}
    </div>
  );
}

/** Dims what a video would leave out. */
function FrameGuide(): JSX.Element | null {
  const aspect = useFrameAspect();
  if (!aspect) return null;
  return (
    <div className={styles.guide}>
      <div
        role="img"
        aria-label={t`The video's frame`}
        style={{ aspectRatio: aspect, width: `min(100cqw, ${100 * aspect}cqh)` }}
      />
    </div>
  );
}

function ProvisionalCaption(): JSX.Element | null {
  const isProvisional = useStore(useEditor().physics, (physics) => physics.isProvisional);
  const caption = t`Provisional physics: the simulation has not reached this point yet.`;
  return isProvisional ? <p className={styles.provisional}>{caption}</p> : null;
}

/** Says what the viewport is waiting for. */
function Caption({ status }: { status: Status }): JSX.Element | null {
  const lacksBone = useView(({ tool, selectedNode }) => tool === 'pose' && selectedNode === null);
  const lacksPin = useView(({ tool, selection }) => tool === 'pin' && selection.kind !== 'timed');
  const isDrawing = useView(({ tool }) => tool === 'path');
  const waits: Record<Status, string | false> = {
    loading: t`Preparing the character…`,
    lost: t`The browser reset the graphics. Restoring the view…`,
    ready:
      (lacksBone && t`Click the bone to turn, or drag a hand or a foot.`) ||
      (lacksPin && t`Drag a hand or a foot, or click it to pin it where it is.`) ||
      (isDrawing &&
        t`Click the floor to add a point. Drag a point to move it, or double-click to remove it.`),
  };
  return waits[status] ? <p role="status">{waits[status]}</p> : null;
}
