import type { ReactNode } from 'react';
import { text } from '../../base/text';
import type { ClipSeconds } from '../../project/edits/find';
import { sourceRange } from '../../project/edits/source-time';
import { moveStripsTo, updateStrips } from '../../project/edits/strips';
import { fadeOutEnd, fadeOutFrom, setEnd } from '../../project/edits/trim';
import type { Strip } from '../../project/schema';
import type { Span } from '../../project/spans';
import type { ClipSummary } from '../../runtime/summary';
import { FieldGroup } from '../fields/FieldGroup';
import { TimeField } from '../fields/TimeField';
import { useEdit } from '../fields/use-edit';
import { t } from '../locale/language';
import { useEditor } from '../state/editor';
import { withGapsHeld } from '../state/edits/retime';
import { formatTimeWithUnit, useTimeUnit } from '../state/time-unit';
import { sourceUnit, timelineUnit } from './labels';
import { useRetiming, useStripSetting } from './strip-settings';

interface TimingProps {
  strips: readonly Strip[];
  /** With one strip selected: its span, and whether it ends in a blend window. */
  only?: { span: Span; handsOver: boolean };
  clipSeconds: ClipSeconds;
}

/** Where strips lie on the timeline, and their fades. */
export function StripTiming({ strips, only, clipSeconds }: TimingProps): ReactNode {
  const edit = useEdit();
  const editor = useEditor();
  const setting = useStripSetting(strips);
  const retime = useRetiming(strips);
  const ids = strips.map(({ id }) => id);
  const span = only?.span;
  const holdsForEver = span && span.end === Infinity && span.playEnd < Infinity;
  const fadeSetsWindow = span?.from && (span.from.strip.loop < 0 || span.from.strip.clamp);
  const replaced = t`A blend window takes its place.`;
  return (
    <FieldGroup title={t`On the timeline`} aside={timelineUnit(useTimeUnit())}>
      <TimeField
        label={t`Start`}
        value={Math.min(...strips.map(({ start }) => start))}
        {...edit(text`Move strip`, (project, start: number) =>
          withGapsHeld(editor, moveStripsTo(project, ids, start)),
        )}
      />
      {span && (
        <TimeField
          label={t`End`}
          hint={t`Trims the strip, or loops it if its clip is too short.`}
          value={span.strip.loop < 0 ? undefined : span.playEnd}
          placeholder={t`Endless`}
          {...retime(text`Trim strip`, setEnd)}
        />
      )}
      <TimeField
        {...setting('fadeIn', text`Fade in`)}
        note={span?.from && !fadeSetsWindow && span.strip.fadeIn > 0 && replaced}
      />
      <TimeField
        {...setting('fadeOut', text`Fade out`)}
        {...(span &&
          span.strip.loop > 0 &&
          edit(text`Change fade out`, (project, seconds: number) =>
            fadeOutFrom(project, ids[0], fadeOutEnd(span) - seconds, clipSeconds),
          ))}
        hint={holdsForEver ? t`Fading out stops it from holding its last pose.` : undefined}
        note={only?.handsOver && only.span.strip.fadeOut > 0 && replaced}
      />
    </FieldGroup>
  );
}

/** The part of its clip that a strip plays, counted in the clip's own frames. */
export function StripSource({ span, clip }: { span: Span; clip: ClipSummary }): ReactNode {
  const retime = useRetiming([span.strip]);
  const { fps, durationSeconds } = clip;
  const unit = useTimeUnit(fps);
  const out = retime(text`Trim strip`, (project, id, seconds) =>
    updateStrips(project, [id], sourceRange(span, span.in, seconds)),
  );
  const trimIn = retime(text`Trim strip`, (project, id, seconds) => {
    const range = sourceRange(span, seconds, span.out);
    return updateStrips(project, [id], span.warp ? range : { in: range.in });
  });
  return (
    <FieldGroup title={t`In the clip`} aside={sourceUnit(unit)}>
      <TimeField
        label={t`In`}
        fps={fps}
        value={span.in}
        max={Math.max(0, span.out - 1 / fps)}
        {...trimIn}
      />
      <TimeField
        label={t`Out`}
        fps={fps}
        value={span.out}
        min={Math.min(span.in + 1 / fps, durationSeconds)}
        max={durationSeconds}
        note={t`The clip is ${formatTimeWithUnit(unit, durationSeconds)} long.`}
        onClear={() => out.onCommit(durationSeconds)}
        {...out}
      />
    </FieldGroup>
  );
}
