import type { ReactNode } from 'react';
import { text } from '../../base/text';
import {
  findTimed,
  moveTimed,
  type TimedItem,
  type TimedRef,
  trimTimed,
  updateTimed,
} from '../../project/edits/timed';
import { FieldGroup } from '../fields/FieldGroup';
import { TimeField } from '../fields/TimeField';
import { useEdit, useSettings } from '../fields/use-edit';
import { t } from '../locale/language';

/** When a timed item holds, and its fades. */
export function TimedFields({ at, item }: { at: TimedRef; item: TimedItem }): ReactNode {
  const edit = useEdit();
  const setting = useSettings(item, (project, changes) => updateTimed(project, at, changes));
  return (
    <FieldGroup title={t`Timing`}>
      <TimeField
        label={t`Start`}
        value={item.start}
        {...edit(text`Move strip`, (project, time: number) =>
          moveTimed(project, at, time - (findTimed(project, at)?.start ?? time)),
        )}
      />
      <TimeField
        label={t`End`}
        value={item.end}
        placeholder={t`None`}
        onClear={() => setting('end', text`End`).onCommit(undefined)}
        {...edit(text`Trim strip`, (project, time: number) => trimTimed(project, at, 'end', time))}
      />
      <TimeField {...setting('fadeIn', text`Fade in`)} hint={t`It lies before the start.`} />
      <TimeField {...setting('fadeOut', text`Fade out`)} hint={t`It lies after the end.`} />
    </FieldGroup>
  );
}
