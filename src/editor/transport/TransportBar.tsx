import {
  BetweenHorizontalStart,
  BookmarkPlus,
  ChevronLeft,
  ChevronRight,
  CopyPlus,
  Magnet,
  MoveHorizontal,
  Pause,
  Play,
  Repeat,
  Scissors,
  SkipBack,
  SkipForward,
  Trash2,
  Wind,
  ZoomIn,
  ZoomOut,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { deleteSelection } from '../actions/delete';
import { duplicateSelection } from '../actions/edit';
import { previewPhysics } from '../actions/physics';
import {
  goToEnd,
  goToStart,
  stepBack,
  stepForward,
  toggleLoop,
  togglePlay,
} from '../actions/playback';
import { addNamedRange } from '../actions/ranges';
import { split } from '../actions/strips';
import { fitTimeline, toggleRipple, toggleSnap, zoomIn, zoomOut } from '../actions/timeline';
import { SelectField } from '../fields/SelectField';
import { t } from '../locale/language';
import { useEditor, useTransport } from '../state/editor';
import { ActionButton } from '../ui/ActionButton';
import { LiveButtons } from './LiveButtons';
import { TimeReadout } from './TimeReadout';
import styles from './TransportBar.module.css';

const SPEEDS = [0.1, 0.25, 0.5, 1, 1.5, 2].map((speed) => ({
  value: String(speed),
  label: `${speed}×`,
}));

export function TransportBar(): ReactNode {
  const { transport } = useEditor();
  const playing = useTransport((state) => state.playing);
  const speed = useTransport((state) => state.speed);
  return (
    <section className={styles.bar} aria-label={t`Playback and timeline tools`}>
      <div className={styles.tools}>
        <ActionButton action={split} icon={Scissors} />
        <ActionButton action={duplicateSelection} icon={CopyPlus} />
        <ActionButton action={deleteSelection} icon={Trash2} />
        <span className={styles.rule} />
        <ActionButton action={toggleSnap} icon={Magnet} />
        <ActionButton action={toggleRipple} icon={BetweenHorizontalStart} />
        <span className={styles.rule} />
        <ActionButton action={addNamedRange} icon={BookmarkPlus} />
      </div>
      <div className={styles.tools}>
        <ActionButton action={goToStart} icon={SkipBack} />
        <ActionButton action={stepBack} icon={ChevronLeft} />
        <ActionButton
          action={togglePlay}
          icon={playing ? Pause : Play}
          label={playing ? t`Pause` : t`Play`}
          variant="primary"
          className={styles.play}
        />
        <ActionButton action={stepForward} icon={ChevronRight} />
        <ActionButton action={goToEnd} icon={SkipForward} />
        <TimeReadout />
        <ActionButton action={toggleLoop} icon={Repeat} />
        <ActionButton action={previewPhysics} icon={Wind} />
        <div className={styles.speed}>
          <SelectField
            bare
            label={t`Playback speed`}
            hint={t`Playback speed`}
            value={String(speed)}
            options={SPEEDS}
            onCommit={(value) => transport.setState({ speed: Number(value) })}
          />
        </div>
      </div>
      <div className={styles.tools}>
        <LiveButtons />
        <span className={styles.rule} />
        <ActionButton action={zoomOut} icon={ZoomOut} />
        <ActionButton action={zoomIn} icon={ZoomIn} />
        <ActionButton action={fitTimeline} icon={MoveHorizontal} />
      </div>
    </section>
  );
}
