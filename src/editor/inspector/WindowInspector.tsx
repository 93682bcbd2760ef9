import type { ReactNode } from 'react';
import { text } from '../../base/text';
import { EPSILON_SECONDS } from '../../base/time';
import { sourceTime } from '../../project/edits/source-time';
import { setEnd } from '../../project/edits/trim';
import { type Join, type JoinTime, joinTimes, setJoinTime } from '../../project/edits/window';
import type { Span } from '../../project/spans';
import { clipOfStrip } from '../../runtime/summary';
import { FieldGroup } from '../fields/FieldGroup';
import { SelectField } from '../fields/SelectField';
import { TimeField } from '../fields/TimeField';
import { useEdit } from '../fields/use-edit';
import { t } from '../locale/language';
import { clipLengths } from '../state/clips';
import { useContent, useEditor } from '../state/editor';
import { withGapsHeld, withLinks } from '../state/edits/retime';
import { stripStatus } from '../state/strip-status';
import { formatTime, formatTimeWithUnit, timeUnit, useTimeUnit } from '../state/time-unit';
import { Problems } from '../ui/Problems';
import { JoinFields } from './FeetFields';
import styles from './Inspector.module.css';
import { blendOptions, explainBlend, timelineUnit } from './labels';
import { useStripSetting } from './strip-settings';

/** A blend window's kind, and the four times that make it: where A and B start and end. */
export function WindowInspector({ join, model }: { join: Join; model: string }): ReactNode {
  const { a, b } = join;
  const editor = useEditor();
  const edit = useEdit();
  const unit = useTimeUnit();
  const files = useContent((content) => content.files);
  const setting = useStripSetting([b.strip]);
  const times = joinTimes(join);
  const seconds = b.from ? times.aEnd - times.bStart : 0;
  const nameOf = ({ strip }: Span): string => stripStatus(strip, model, files).name;

  const lengths = clipLengths(files, model);
  const trimEnd = withLinks(editor, setEnd);

  function row(which: JoinTime, label: string, span: Span): ReactNode {
    const time = Number.isFinite(times[which]) ? times[which] : undefined;
    const source = timeUnit(unit.name, clipOfStrip(files, model, span.strip)?.fps ?? unit.fps);
    return (
      <div className={styles.paired}>
        <TimeField
          label={label}
          value={time}
          placeholder={t`Endless`}
          {...edit(text`Change blend window`, (project, to: number) =>
            withGapsHeld(editor, setJoinTime(project, b.strip.id, which, to, lengths, trimEnd)),
          )}
        />
        <span title={t`The same moment in the source clip`}>
          {time !== undefined && t`source ${formatTime(source, sourceTime(span, time))}`}
        </span>
      </div>
    );
  }

  const hasWindow = seconds > EPSILON_SECONDS;
  return (
    <>
      <FieldGroup
        title={t`Blend window`}
        aside={hasWindow && t`${formatTimeWithUnit(unit, seconds)} long`}
      >
        <SelectField
          {...setting('blend', text`Kind`)}
          options={blendOptions()}
          note={explainBlend(b.strip.blend)}
        />
        <JoinFields strip={b.strip} />
        {!hasWindow && (
          <Problems
            sentences={[
              text`There is a window only while A ends between the start and the end of B.`,
            ]}
          />
        )}
      </FieldGroup>
      <FieldGroup title={t`A: ${nameOf(a)}`} aside={timelineUnit(unit)}>
        {row('aStart', t`A start`, a)}
        {row('aEnd', t`A end`, a)}
      </FieldGroup>
      <FieldGroup title={t`B: ${nameOf(b)}`} aside={timelineUnit(unit)}>
        {row('bStart', t`B start`, b)}
        {row('bEnd', t`B end`, b)}
      </FieldGroup>
      <p className={styles.advice}>
        {t`The window runs from B start to A end. A start moves its strip, and an end trims it.`}
      </p>
    </>
  );
}
