import type { ReactNode } from 'react';
import { type Text, text } from '../../base/text';
import { leadingSpan } from '../../project/cycles';
import { setRangeEnd, updateRange } from '../../project/edits/ranges';
import type { NamedRange } from '../../project/schema';
import { baseSpans, playNamedRange, snapToCycles } from '../actions/ranges';
import { runAction } from '../actions/status';
import { FieldGroup } from '../fields/FieldGroup';
import { RootFields } from '../fields/RootFields';
import { SwitchField } from '../fields/SwitchField';
import { TextField } from '../fields/TextField';
import { TimeField } from '../fields/TimeField';
import { type Setting, useEdit, useSettings } from '../fields/use-edit';
import { t } from '../locale/language';
import { formatNumber } from '../locale/numbers';
import { useDocument, useEditor } from '../state/editor';
import { playedPasses } from '../state/passes';
import { ActionTextButton } from '../ui/ActionTextButton';
import { Button } from '../ui/Button';
import styles from './Inspector.module.css';
import { ProjectInspector } from './ProjectInspector';

export function RangeInspector({ index }: { index: number }): ReactNode {
  const range = useDocument(({ project }) => project).ranges.at(index);
  return range ? <RangeFields range={range} index={index} /> : <ProjectInspector />;
}

function RangeFields({ range, index }: { range: NamedRange; index: number }): ReactNode {
  const editor = useEditor();
  const edit = useEdit();
  const setting = useSettings(range, (project, changes) => updateRange(project, index, changes));
  const edge = (key: 'start' | 'end', label: Text): Setting<number> => ({
    ...setting(key, label),
    ...edit(text`Change ${label}`, (project, time: number) =>
      setRangeEnd(project, index, key, time),
    ),
  });
  const span = leadingSpan(baseSpans(editor), range);
  const passes = span && playedPasses(editor, span);
  const cycles = passes && formatNumber(passes.at(range.end) - passes.at(range.start), 2);
  return (
    <>
      <FieldGroup title={t`Range`}>
        <TextField {...setting('name', text`Name`)} hint={t`The name of the exported clip.`} />
        <TimeField {...edge('start', text`Start`)} />
        <TimeField
          {...edge('end', text`End`)}
          note={cycles && t`Cycles of the base layer: ${cycles}`}
        />
        <div className={styles.buttons}>
          <Button disabled={!span} onClick={() => runAction(editor, snapToCycles)}>
            {t`Snap to whole cycles`}
          </Button>
          <ActionTextButton action={playNamedRange} />
        </div>
      </FieldGroup>
      <FieldGroup title={t`When exported`}>
        <SwitchField
          {...setting('loop', text`Loop`)}
          note={t`Its last pose leads into its first.`}
        />
        <RootFields
          settings={range}
          onChange={(changes, label) =>
            edit(text`Change ${label}`, (project, to: Partial<NamedRange>) =>
              updateRange(project, index, to),
            ).onCommit(changes)
          }
        />
        <SwitchField
          {...setting('keepHeading', text`Keep heading`)}
          hint={t`Starts facing as it does on the timeline, and not along +Z.`}
        />
      </FieldGroup>
    </>
  );
}
