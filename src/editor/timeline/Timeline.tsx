import { Plus } from 'lucide-react';
import {
  type CSSProperties,
  lazy,
  type ReactNode,
  type RefObject,
  Suspense,
  useEffect,
  useMemo,
  useRef,
} from 'react';
import { baseName } from '../../base/paths';
import { TIMED_LANES } from '../../project/edits/timed';
import { MEDIA_LANES } from '../../project/media';
import { addLayerAction } from '../actions/layers';
import { isDragging } from '../fields/drag';
import { SelectField } from '../fields/SelectField';
import { t } from '../locale/language';
import { useDocument, useEditor, useView } from '../state/editor';
import { ROW_PIXELS } from '../state/scale';
import { selectCharacter, useCharacter, useCharacterIndex } from '../state/selection';
import { ActionButton } from '../ui/ActionButton';
import { autoScroll } from './follow';
import { createTrackArea, TrackAreaContext } from './gestures/area';
import type { Press } from './gestures/drag';
import { handleWheel, startPan } from './gestures/pan';
import { Layers } from './Layers';
import { Grid, Overlay } from './Overlay';
import { QualityLane } from './quality/QualityLane';
import { Ruler } from './Ruler';
import { Scrollbar } from './Scrollbar';
import styles from './Timeline.module.css';

const MediaLanes = lazy(() => import('./media/MediaLanes'));
const RangeLane = lazy(() => import('./ranges/RangeLane'));
const MorphKeyRows = lazy(() => import('./face/MorphKeyRows'));
const TimedRows = lazy(() => import('./timed/TimedRows'));

/** A column of lanes that share one scale: ruler, quality, layers, pins, media and ranges. */
export function Timeline(): ReactNode {
  const editor = useEditor();
  const root = useRef<HTMLElement>(null);
  const tracks = useRef<HTMLDivElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const area = useMemo(
    () =>
      createTrackArea(
        editor,
        () => tracks.current,
        () => scroller.current,
      ),
    [editor],
  );

  useEffect(() => (tracks.current ? autoScroll(editor, tracks.current) : undefined), [editor]);
  useEffect(() => {
    // React's wheel listeners are passive, and could not stop the page from zooming.
    const listening = new AbortController();
    const options = { passive: false, signal: listening.signal };
    root.current?.addEventListener('wheel', (event) => handleWheel(area, event), options);
    return () => listening.abort();
  }, [area]);

  function onPointerDownCapture(press: Press): void {
    // A press here does not move the focus, so blur any input to let shortcuts reach the timeline.
    const { activeElement } = document;
    if (activeElement instanceof HTMLInputElement && activeElement !== press.target)
      activeElement.blur();
    if (press.button !== 1) return;
    press.preventDefault();
    press.stopPropagation();
    startPan(area, press);
  }

  return (
    <TrackAreaContext value={area}>
      <section
        ref={root}
        className={styles.timeline}
        style={{ '--row': `${ROW_PIXELS}px` } as CSSProperties}
        aria-label={t`Timeline`}
        onPointerDownCapture={onPointerDownCapture}
      >
        <Grid />
        <div className={styles.lane}>
          <Corner />
          <Ruler />
        </div>
        <QualityLane />
        <Layers scroller={scroller} />
        <MorphLanes />
        <TimedLanes />
        <ProjectLanes />
        <Scrollbar />
        <Overlay ref={tracks} />
        <FocusFollower root={root} />
      </section>
    </TrackAreaContext>
  );
}

/** Their code is fetched when a character first has any. */
function TimedLanes(): ReactNode {
  const character = useCharacter();
  const hasAny = TIMED_LANES.some((lane) => character[lane].length > 0);
  return <Suspense>{hasAny && <TimedRows />}</Suspense>;
}

function ProjectLanes(): ReactNode {
  const hasMedia = useDocument(({ project }) =>
    MEDIA_LANES.some((lane) => project[lane].length > 0),
  );
  const hasRanges = useDocument(({ project }) => project.ranges.length > 0);
  return (
    <>
      <Suspense>{hasMedia && <MediaLanes />}</Suspense>
      <Suspense>{hasRanges && <RangeLane />}</Suspense>
    </>
  );
}

function MorphLanes(): ReactNode {
  const hasAny = useCharacter().layers.some(({ strips }) => strips.some(({ morphs }) => morphs));
  return <Suspense>{hasAny && <MorphKeyRows />}</Suspense>;
}

/** The character selector and the Add layer button. */
function Corner(): ReactNode {
  const editor = useEditor();
  const index = useCharacterIndex();
  const characters = useDocument(({ committed }) => committed.characters);
  return (
    <div className={styles.corner}>
      {characters.length === 1 ? (
        <h2>{t`Layers`}</h2>
      ) : (
        <SelectField
          bare
          label={t`Character`}
          value={String(index)}
          options={characters.map(({ name, model }, i) => ({
            value: String(i),
            label: name || baseName(model),
          }))}
          onCommit={(value) => selectCharacter(editor, Number(value), { kind: 'none' })}
        />
      )}
      <ActionButton action={addLayerAction} icon={Plus} />
    </div>
  );
}

/** Takes the focus to what a shortcut has selected, so that it is read out and Tab goes on from it. */
function FocusFollower({ root }: { root: RefObject<HTMLElement | null> }): null {
  const selection = useView((view) => view.selection);
  useEffect(() => {
    const { activeElement: focused, body } = document;
    const isOurs =
      focused === body || focused?.matches('[data-resting]') || root.current?.contains(focused);
    const isSettled = focused?.matches('[data-selected], input, [role=slider]');
    if (selection.kind === 'none' || !isOurs || isSettled || isDragging()) return;
    root.current?.querySelector<HTMLElement>('[data-selected]')?.focus({ preventScroll: true });
  }, [root, selection]);
  return null;
}
