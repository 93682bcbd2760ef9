import { type CSSProperties, type KeyboardEvent, type ReactNode, useMemo } from 'react';
import { text } from '../../base/text';
import { type CueSpan, layOutCues } from '../../project/cues/spans';
import { updateEvent } from '../../project/edits/cues';
import type { CueEvent, Layer } from '../../project/schema';
import { t } from '../locale/language';
import { clipLengths } from '../state/clips';
import { useContent, useTimeline, useView } from '../state/editor';
import { boxOf, isInView, type TimeScale, visibleRange, xOf } from '../state/scale';
import { select } from '../state/selection';
import { stripStatus } from '../state/strip-status';
import { formatTimeWithUnit, useTimeUnit } from '../state/time-unit';
import { useHueOf } from '../ui/hues';
import styles from './Events.module.css';
import { useTrackArea } from './gestures/area';
import { dragEdit, type Press, trackShift } from './gestures/drag';
import { createEdgeSnap } from './gestures/snap';

/** A cycle of cues is laid out this much at a time, so that scrolling seldom does it again. */
const CHUNK_SECONDS = 60;
const NARROWEST_PIXELS = 2;
const NUDGES: Partial<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

/** A layer's events as flags that can be dragged, over outlines of the cues that they play. */
export default function Events({ layer, model }: { layer: Layer; model: string }): ReactNode {
  const scale = useTimeline((timeline) => timeline.scale);
  const files = useContent((content) => content.files);
  const selected = useView(({ selection }) => (selection.kind === 'event' ? selection.id : null));
  const until = Math.ceil(visibleRange(scale).end / CHUNK_SECONDS) * CHUNK_SECONDS;
  const spans = useMemo(
    () => layOutCues(layer, clipLengths(files, model), until),
    [layer, files, model, until],
  );
  const names = new Map<number | undefined, string>(
    layer.cues.map((cue) => [cue.event, stripStatus(cue, model, files).name]),
  );
  const shown = layer.events.filter(({ time }) => isInView(scale, time));
  const tabStop = shown.find(({ id }) => id === selected) ?? shown.at(0);
  return (
    <div className={styles.events} data-over-strips={layer.strips.length > 0 || undefined}>
      {spans.map((span) => (
        <Played
          key={span.firing.serial}
          {...{ span, scale }}
          name={names.get(span.firing.cue.event) ?? ''}
        />
      ))}
      {shown.map((event) => (
        <Flag
          key={event.id}
          {...{ event, scale }}
          name={names.get(event.event)}
          isSelected={event.id === selected}
          isTabStop={event === tabStop}
        />
      ))}
    </div>
  );
}

function Played({
  span,
  scale,
  name,
}: {
  span: CueSpan;
  scale: TimeScale;
  name: string;
}): ReactNode {
  const hueOf = useHueOf();
  const end = Math.min(span.followedAt, span.cueEnd);
  const box = boxOf(scale, span.start, end);
  if (!isInView(scale, span.start, end) || box.width < NARROWEST_PIXELS) return null;
  const style = { ...box, '--hue': hueOf(name), '--hidden': `${Math.max(0, -box.left)}px` };
  return (
    <div className={styles.played} style={style as CSSProperties} aria-hidden>
      {span.firing.chained ? `→ ${name}` : name}
    </div>
  );
}

interface FlagProps {
  event: CueEvent;
  scale: TimeScale;
  /** The name of its cue, if it has one. */
  name?: string;
  isSelected: boolean;
  isTabStop: boolean;
}

function Flag({ event, scale, name, isSelected, isTabStop }: FlagProps): ReactNode {
  const area = useTrackArea();
  const { editor } = area;
  const unit = useTimeUnit();
  const { id, time } = event;
  const isStray = event.event !== 0 && name === undefined;
  const what = event.event === 0 ? t`let go` : (name ?? t`no cue`);
  const label = t`Event ${event.event} (${what}) at ${formatTimeWithUnit(unit, time)}`;

  function onPointerDown(press: Press): void {
    select(editor, { kind: 'event', id });
    if (press.button !== 0) return;
    const shiftAt = trackShift(area, press, [time], createEdgeSnap(editor));
    dragEdit(area, press, {
      label: text`Move event`,
      cursor: 'grabbing',
      edit: (project, pointer) => updateEvent(project, id, { time: time + shiftAt(pointer) }),
    });
  }

  /** The arrows go from event to event, and with Alt move this one by a frame. */
  function onKeyDown(press: KeyboardEvent<HTMLElement>): void {
    const way = NUDGES[press.key];
    if (!way) return;
    press.preventDefault();
    if (press.altKey) {
      const { committed, commit } = editor.document.getState();
      commit(text`Move event`, updateEvent(committed, id, { time: time + way / unit.fps }));
      return;
    }
    const { previousElementSibling: before, nextElementSibling: after } = press.currentTarget;
    const neighbour = way < 0 ? before : after;
    if (neighbour instanceof HTMLButtonElement) neighbour.focus();
  }

  return (
    <button
      type="button"
      className={styles.flag}
      style={{ left: xOf(scale, time) }}
      tabIndex={isTabStop ? 0 : -1}
      aria-label={label}
      title={label}
      aria-pressed={isSelected}
      data-selected={isSelected || undefined}
      data-stray={isStray || undefined}
      onFocus={() => isSelected || select(editor, { kind: 'event', id })}
      {...{ onPointerDown, onKeyDown }}
    >
      {event.event}
    </button>
  );
}
