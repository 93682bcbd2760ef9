import { Link2, TriangleAlert } from 'lucide-react';
import { type CSSProperties, memo, type ReactNode } from 'react';
import type { Edge } from '../../project/edits/trim';
import type { Strip } from '../../project/schema';
import type { Span } from '../../project/spans';
import { t } from '../locale/language';
import { formatNumber } from '../locale/numbers';
import { boxOf, isInView, type TimeScale, xOf } from '../state/scale';
import { selectStrips } from '../state/selection';
import { formatTimeWithUnit, type TimeUnit } from '../state/time-unit';
import { classes } from '../ui/classes';
import { useTrackArea } from './gestures/area';
import type { Press } from './gestures/drag';
import { fadeHandleTime, startFade } from './gestures/fade';
import { pressStrip } from './gestures/move';
import { startTrim } from './gestures/trim';
import styles from './Strip.module.css';
import { StripMarks } from './StripMarks';
import { sameProps } from './same-props';

export interface StripViewProps {
  span: Span;
  scale: TimeScale;
  /** If the strip starts out of view: the view's left edge, to keep the label visible. */
  viewLeft: number;
  unit: TimeUnit;
  name: string;
  hue: number;
  problem: string | undefined;
  measured: boolean;
  /** Whether it ends in a blend window, which takes the place of its fade out. */
  handsOver: boolean;
  selected: boolean;
  tabStop: boolean;
}

/** Narrower than this, a strip is a plain bar with no label or handles. */
const DETAIL_PIXELS = 22;

export const StripView = memo(function StripView(props: StripViewProps): ReactNode {
  const { span, scale, name, problem, selected } = props;
  const { strip, start, playEnd, end } = span;
  const area = useTrackArea();
  const box = boxOf(scale, start, playEnd);
  const hold = boxOf(scale, playEnd, end);
  const detailed = (playEnd - start) * scale.pixelsPerSecond >= DETAIL_PIXELS;
  const labelLeft =
    Math.max(xOf(scale, span.from?.end ?? start + span.fadeIn / 2), props.viewLeft) - box.left;
  return (
    <button
      type="button"
      className={classes(styles.strip, span.inside && styles.inside, problem && styles.broken)}
      style={{ ...box, '--hue': props.hue } as CSSProperties}
      aria-label={describe(props)}
      aria-pressed={selected}
      title={problem}
      tabIndex={props.tabStop ? 0 : -1}
      data-selected={selected || undefined}
      onPointerDown={(press) => pressStrip(area, press, span)}
      // The menu key opens the menu with no press to select the strip.
      onContextMenu={() => selected || selectStrips(area.editor, [strip.id])}
      onClick={({ detail }) => detail === 0 && selectStrips(area.editor, [strip.id])}
    >
      {hold.width > 0 && <span className={styles.hold} style={{ width: hold.width }} />}
      {detailed && (
        <>
          <StripMarks span={span} scale={scale} />
          <span className={styles.label} style={{ left: labelLeft }}>
            {problem && <TriangleAlert size={13} aria-hidden />}
            {strip.link !== undefined && <Link2 size={13} color="var(--text)" aria-hidden />}
            <b>{name}</b>
            <small>{problem ?? badges(strip)}</small>
          </span>
          {props.measured && <Handles {...props} left={box.left} />}
        </>
      )}
    </button>
  );
}, sameProps);

function Handles({ span, scale, handsOver, left }: StripViewProps & { left: number }): ReactNode {
  const area = useTrackArea();
  const { from, strip } = span;
  const handle = (kind: 'trim' | 'fade', edge: Edge, time: number, title: string): ReactNode => {
    const onPointerDown = (press: Press): void => {
      if (press.button !== 0) return;
      press.stopPropagation();
      (kind === 'trim' ? startTrim : startFade)(area, press, span, edge);
    };
    return (
      isInView(scale, time) && (
        <span
          className={classes(styles[kind], styles[edge])}
          style={{ left: xOf(scale, time) - left }}
          title={title}
          data-handle={`${kind}-${edge}`}
          onPointerDown={onPointerDown}
        />
      )
    );
  };
  // After an endless or holding strip, the fade in is what sets the window's length.
  const fadesIn = !from || from.strip.loop < 0 || from.end > from.playEnd;
  const trimTip = t`Drag to trim. Alt-drag to change the speed.`;
  return (
    <>
      {handle('trim', 'start', span.start, trimTip)}
      {strip.loop > 0 && handle('trim', 'end', span.playEnd, trimTip)}
      {fadesIn && handle('fade', 'start', fadeHandleTime(span, 'start'), t`Drag to fade in.`)}
      {!handsOver && handle('fade', 'end', fadeHandleTime(span, 'end'), t`Drag to fade out.`)}
    </>
  );
}

function describe({ span, unit, name, problem }: StripViewProps): string {
  const from = formatTimeWithUnit(unit, span.start);
  const place =
    span.playEnd === Infinity
      ? t`${name}, from ${from}, endless`
      : t`${name}, ${from} to ${formatTimeWithUnit(unit, span.playEnd)}`;
  return problem ? `${place}. ${problem}` : place;
}

/** The settings that are worth seeing without selecting the strip. */
function badges({ loop, speed, warp, reverse, mirror, weight }: Strip): string {
  return [
    loop < 0 && '∞',
    loop > 1 && `×${formatNumber(loop, 2)}`,
    warp ? t`warped` : speed !== 1 && t`speed ${formatNumber(speed, 2)}`,
    reverse && t`reversed`,
    mirror && t`mirrored`,
    weight < 1 && t`weight ${formatNumber(weight * 100, 0)}%`,
  ]
    .filter(Boolean)
    .join(' · ');
}
