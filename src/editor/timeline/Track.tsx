import { lazy, type ReactNode, Suspense, useMemo } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Layer } from '../../project/schema';
import { layOut } from '../../project/spans';
import { say } from '../locale/language';
import { clipLengths } from '../state/clips';
import { useGhostHueOf } from '../state/compared';
import type { CastMember } from '../state/content';
import { useContent, useView } from '../state/editor';
import { isInView, xOf } from '../state/scale';
import { useCharacterIndex } from '../state/selection';
import { stripStatus } from '../state/strip-status';
import { useTimeUnit } from '../state/time-unit';
import { usePage } from '../state/use-page';
import { useHueOf } from '../ui/hues';
import { useTrackArea } from './gestures/area';
import { pressEmptySpace } from './gestures/box-select';
import styles from './Layers.module.css';
import { type StripBar, StripBars } from './StripBars';
import { StripView } from './StripView';
import { WeightCurve } from './WeightCurve';
import { WindowView } from './WindowView';

const Events = lazy(() => import('./Events'));
const MarkHandles = lazy(() => import('./contacts/MarkHandles'));
const TimePins = lazy(() => import('./warp/TimePins'));

/** A window narrower than this could not be seen or hit. */
const NARROWEST_WINDOW_PIXELS = 3;

/** With more strips than this on a page, the narrow ones are drawn together, as plain bars. */
const MANY_STRIPS = 32;
const NARROW_PIXELS = 36;

/** The part of one layer that is in view: strips, then the windows between them, then its weight. */
export function Track({ layer, model }: { layer: Layer; model: string }): ReactNode {
  const area = useTrackArea();
  const hueOf = useHueOf();
  const ghostHueOf = useGhostHueOf();
  const unit = useTimeUnit();
  const characterIndex = useCharacterIndex();
  const { scale, page, scrolledPixels } = usePage();
  const files = useContent((content) => content.files);
  const fits = useContent(useShallow(({ cast }) => failedFits(layer, cast[characterIndex])));
  const selection = useView((view) => view.selection);
  const spans = useMemo(
    () => layOut(layer.strips, clipLengths(files, model)),
    [layer.strips, files, model],
  );

  const selected = new Set(selection.kind === 'strips' ? selection.ids : []);
  const selectedWindow = selection.kind === 'window' ? selection.id : undefined;
  const handingOver = new Set(spans.map(({ from }) => from));
  const paged = spans
    .filter(({ start, end }) => isInView(page, start, end))
    .map((span) => {
      const status = stripStatus(span.strip, model, files, fits);
      const { id } = span.strip;
      const hue = ghostHueOf(id) ?? hueOf(status.name);
      return { span, ...status, hue, selected: selected.has(id) };
    });
  const inView = paged.filter(({ span }) => isInView(scale, span.start, span.end));
  const tabStop = inView.find((each) => each.selected) ?? inView.at(0);
  // The tab stop is always a button, so that the keyboard and screen readers can reach every strip.
  const isBar = ({ span }: StripBar): boolean =>
    paged.length > MANY_STRIPS &&
    (span.end - span.start) * scale.pixelsPerSecond < NARROW_PIXELS &&
    span !== tabStop?.span &&
    span.strip.id !== selectedWindow;
  const bars = paged.filter(isBar);
  const shown = inView.filter((each) => !isBar(each));
  const only = selected.size === 1 ? shown.find((each) => each.selected) : undefined;
  return (
    <div className={styles.track}>
      <div className={styles.page} style={{ width: page.widthPixels, translate: -scrolledPixels }}>
        <div className={styles.space} onPointerDown={(press) => pressEmptySpace(area, press)} />
        {bars.length > 0 && <StripBars bars={bars} scale={page} />}
        {shown.map(({ span, problem, ...look }) => (
          <StripView
            key={span.strip.id}
            {...{ span, unit, ...look }}
            scale={page}
            viewLeft={xOf(scale, span.start) < 0 ? scrolledPixels : 0}
            problem={problem && say(problem)}
            handsOver={handingOver.has(span)}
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
              {...{ span, end, unit, name }}
              scale={page}
              selected={span.strip.id === selectedWindow}
            />
          );
        })}
        <Suspense>{only && <MarkHandles span={only.span} scale={page} unit={unit} />}</Suspense>
        <Suspense>
          {only?.span.warp && <TimePins span={only.span} scale={page} unit={unit} />}
        </Suspense>
        {typeof layer.weight !== 'number' && (
          <WeightCurve layer={layer.id} keys={layer.weight} scale={page} unit={unit} />
        )}
      </div>
      {layer.events.length > 0 && (
        <Suspense>
          <Events layer={layer} model={model} />
        </Suspense>
      )}
    </div>
  );
}

/** Only the fits that failed, so that an edit on another layer does not render this one. */
function failedFits({ strips }: Layer, member: CastMember | undefined): CastMember['fits'] {
  return new Map(
    strips.flatMap(({ id }) => {
      const fit = member?.fits.get(id);
      return fit && 'problem' in fit ? [[id, fit] as const] : [];
    }),
  );
}
