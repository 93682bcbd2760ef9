import { type ReactNode, useMemo } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Layer } from '../../project/schema';
import { layOut } from '../../project/spans';
import { say } from '../language';
import { Events } from '../live/Events';
import type { CastMember } from '../state/content';
import { useContent, useTimeline, useView } from '../state/editor';
import { useTimeUnit } from '../transport/time-unit';
import { clipLengths } from './clips';
import { pressEmptySpace } from './gestures/box-select';
import { useHueOf } from './hues';
import styles from './Layers.module.css';
import { StripView } from './StripView';
import { isInView } from './scale';
import { useCharacterIndex } from './selection';
import { useSheet } from './sheet';
import { stripStatus } from './strip-status';
import { WeightCurve } from './WeightCurve';
import { WindowView } from './WindowView';

/** A window narrower than this could not be seen or hit. */
const NARROWEST_WINDOW_PIXELS = 3;

/** The part of one layer that is in view: strips, then the windows between them, then its weight. */
export function Track({ layer, model }: { layer: Layer; model: string }): ReactNode {
  const sheet = useSheet();
  const hueOf = useHueOf();
  const unit = useTimeUnit();
  const characterIndex = useCharacterIndex();
  const scale = useTimeline((timeline) => timeline.scale);
  const files = useContent((content) => content.files);
  const fits = useContent(useShallow(({ cast }) => misfits(layer, cast[characterIndex])));
  const selection = useView((view) => view.selection);
  const spans = useMemo(
    () => layOut(layer.strips, clipLengths(files, model)),
    [layer.strips, files, model],
  );

  const selected = new Set(selection.kind === 'strips' ? selection.ids : []);
  const handingOver = new Set(spans.map(({ from }) => from));
  const shown = spans
    .filter(({ start, end }) => isInView(scale, start, end))
    .map((span) => ({ span, ...stripStatus(span.strip, model, files, fits) }));
  const tabStop = shown.find(({ span }) => selected.has(span.strip.id)) ?? shown.at(0);
  return (
    <div className={styles.track}>
      <div className={styles.space} onPointerDown={(press) => pressEmptySpace(sheet, press)} />
      {shown.map(({ span, name, problem, measured }) => (
        <StripView
          key={span.strip.id}
          {...{ span, scale, unit, name, measured }}
          hue={hueOf(name)}
          problem={problem && say(problem)}
          handsOver={handingOver.has(span)}
          selected={selected.has(span.strip.id)}
          tabStop={span === tabStop?.span}
        />
      ))}
      {shown.map(({ span, name }) => {
        const end = span.from?.end ?? span.start;
        const width = (end - span.start) * scale.pixelsPerSecond;
        if (width < NARROWEST_WINDOW_PIXELS || !isInView(scale, span.start, end)) return null;
        return (
          <WindowView
            key={span.strip.id}
            {...{ span, end, scale, unit, name }}
            selected={selection.kind === 'window' && selection.id === span.strip.id}
          />
        );
      })}
      {layer.events.length > 0 && <Events layer={layer} model={model} />}
      {typeof layer.weight !== 'number' && (
        <WeightCurve layer={layer.id} keys={layer.weight} scale={scale} unit={unit} />
      )}
    </div>
  );
}

/** Only the fits that failed, so that an edit on another layer does not render this one. */
function misfits({ strips }: Layer, member: CastMember | undefined): CastMember['fits'] {
  return new Map(
    strips.flatMap(({ id }) => {
      const fit = member?.fits.get(id);
      return fit && 'problem' in fit ? [[id, fit] as const] : [];
    }),
  );
}
